package dev.detent.run;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.detent.job.FailureKind;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A whole run, as the API shows it.
 *
 * @param compensations how often the compensation sweeper has queued it again
 * @param replaces the run in whose place this one runs, as an open breaker's fallback
 */
public record RunDetail(
    @JsonUnwrapped RunSummary summary,
    @JsonRawValue String params,
    @JsonRawValue @Nullable String result,
    boolean cancelRequested,
    int compensations,
    @Nullable String replaces,
    @Nullable String replacedBy,
    List<Attempt> attempts) {

  /** One try. Its outcome is null while it runs. A stuck one has its cause and its stack. */
  public record Attempt(
      int number,
      String node,
      Outcome.@Nullable Kind outcome,
      @Nullable FailureKind failureKind,
      boolean stuck,
      @Nullable String error,
      @Nullable String stack,
      Instant startedAt,
      @Nullable Instant finishedAt) {}

  /** A requested run as it was when it was committed. */
  public static RunDetail of(NewRun run, Reason reason) {
    RunSummary summary =
        new RunSummary(
            RunIds.format(run.id()),
            run.job().name().name(),
            RunState.QUEUED,
            reason,
            null,
            run.priority(),
            Instant.ofEpochMilli(run.scheduledAt()),
            null,
            null,
            null,
            null,
            null,
            false,
            run.firings());
    return new RunDetail(summary, run.params().text(), null, false, 0, null, null, List.of());
  }
}
