package dev.detent.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Durations;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The field {@code retry}: for timeouts, and for failures of no particular kind.
 *
 * @param attempts counts the first one
 */
public record RetryPolicy(int attempts, Duration backoff, double factor, Duration maxBackoff) {
  static final int MOST_ATTEMPTS = 100;
  static final Duration LONGEST_DELAY = Duration.ofDays(365);

  private static final Duration USUAL_BACKOFF = Duration.ofSeconds(10);
  private static final Duration USUAL_MAX_BACKOFF = Duration.ofHours(1);
  private static final double USUAL_FACTOR = 2;
  private static final double JITTER = 1.2;

  static RetryPolicy read(Fields fields) {
    fields.allowOnly("attempts", "backoff", "factor", "maxBackoff");
    Optional<Duration> backoff = fields.duration("backoff", Duration.ZERO, LONGEST_DELAY);
    Duration maxBackoff =
        fields
            .duration("maxBackoff", backoff.orElse(Duration.ZERO), LONGEST_DELAY)
            .orElse(Collections.max(List.of(USUAL_MAX_BACKOFF, backoff.orElse(Duration.ZERO))));
    return new RetryPolicy(
        fields.integer("attempts", 1, MOST_ATTEMPTS).orElseThrow(fields.missing("attempts")),
        backoff.orElse(Collections.min(List.of(USUAL_BACKOFF, maxBackoff))),
        fields.number("factor", 1, 100).orElse(USUAL_FACTOR),
        maxBackoff);
  }

  /**
   * The wait before a retry: never under {@code backoff} and never over {@code maxBackoff}.
   *
   * @param chance from 0 to 1; it spreads out the runs that failed together
   */
  public Duration delay(int earlierRetries, double chance) {
    double longest =
        Math.min(
            backoff.toMillis() * Math.pow(factor, earlierRetries) * JITTER,
            (double) maxBackoff.toMillis());
    double shortest = Math.max(longest / JITTER, (double) backoff.toMillis());
    return Duration.ofMillis(Math.round(shortest + (longest - shortest) * chance));
  }

  ObjectNode toJson() {
    return Json.object()
        .put("attempts", attempts)
        .put("backoff", Durations.format(backoff))
        .put("factor", factor)
        .put("maxBackoff", Durations.format(maxBackoff));
  }
}
