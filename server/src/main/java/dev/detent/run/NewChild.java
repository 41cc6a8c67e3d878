package dev.detent.run;

import dev.detent.job.JobName;
import dev.detent.job.Priority;
import org.jspecify.annotations.Nullable;

/**
 * A shard or a step about to be stored.
 *
 * @param item JSON text
 * @param nodeId the only node that may run it, or 0
 */
public record NewChild(
    long id,
    Origin parent,
    @Nullable Integer shardIndex,
    @Nullable String item,
    @Nullable String step,
    long nodeId) {
  /** What children take from their parent. */
  public record Origin(
      long id,
      long jobId,
      JobName job,
      @Nullable String trigger,
      Priority priority,
      long scheduledAt) {
    public static Origin of(RunRow run, JobName job) {
      return new Origin(
          run.id(), run.jobId(), job, run.trigger(), run.priority(), run.scheduledAt());
    }
  }
}
