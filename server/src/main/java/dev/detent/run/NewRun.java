package dev.detent.run;

import dev.detent.job.Job;
import dev.detent.job.Params;
import dev.detent.job.Priority;
import dev.detent.job.Schedule;
import org.jspecify.annotations.Nullable;

/**
 * A run about to be stored.
 *
 * @param schedule the one that fired, or null for a request
 * @param skipped why it will not run, or null if it is queued
 * @param firings how many firings it stands for
 */
public record NewRun(
    long id,
    Job job,
    @Nullable Schedule schedule,
    Priority priority,
    long scheduledAt,
    long dueAt,
    Params params,
    @Nullable Reason skipped,
    long firings) {

  public RunState state() {
    return skipped == null ? RunState.QUEUED : RunState.SKIPPED;
  }
}
