package dev.detent.backfill;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A backfill as lists show it.
 *
 * @param id null in a dry run
 */
public record Backfill(
    @Nullable String id,
    String job,
    String trigger,
    Instant from,
    Instant to,
    int parallelism,
    Instant createdAt) {
  /**
   * What the call made, or would make.
   *
   * @param leftOut how many times have a run already
   * @param times the first of those that get one
   */
  public record Made(
      @JsonUnwrapped Backfill backfill, int count, int leftOut, List<Instant> times) {}

  /** With how many of its runs are in each state. */
  public record Standing(@JsonUnwrapped Backfill backfill, Map<String, Long> runs) {}
}
