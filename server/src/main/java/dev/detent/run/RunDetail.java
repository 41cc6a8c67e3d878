package dev.detent.run;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A whole run, as the API shows it. */
public record RunDetail(
    @JsonUnwrapped RunSummary summary,
    @JsonRawValue String params,
    @JsonRawValue @Nullable String result,
    List<Attempt> attempts) {

  /** One try. Its outcome is null while it runs. */
  public record Attempt(
      int number,
      String node,
      Outcome.@Nullable Kind outcome,
      @Nullable String error,
      @Nullable String stack,
      Instant startedAt,
      @Nullable Instant finishedAt) {}

  /** A requested run as it was when it was committed. */
  public static RunDetail of(NewRun run, long now) {
    RunSummary summary =
        new RunSummary(
            RunIds.format(run.id()),
            run.job().name().name(),
            RunState.QUEUED,
            new Wait(run.job().paused(), run.dueAt() <= now, true).reason(),
            null,
            run.priority(),
            Instant.ofEpochMilli(run.scheduledAt()),
            null,
            null,
            null,
            null,
            false,
            run.firings());
    return new RunDetail(summary, run.params().text(), null, List.of());
  }
}
