package dev.detent.queue;

import dev.detent.cluster.Lane;
import dev.detent.job.Job;
import dev.detent.job.Jobs;
import dev.detent.run.Admission;
import dev.detent.run.RunIds;
import dev.detent.run.RunRow;
import dev.detent.run.RunState;
import dev.detent.shard.Parents;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * One transaction that holds the cluster's lock.
 *
 * @param now the database's time, read after the lock was granted
 * @param runIds null outside a visit. What needs new runs is then left to the next one.
 */
public record Locked(
    Handle handle,
    long now,
    Admission admission,
    Parents parents,
    Changes changes,
    @Nullable RunIds runIds) {
  static Locked begin(Handle handle, Jobs jobs, long now, @Nullable RunIds runIds) {
    Admission admission = new Admission(handle, jobs, now);
    return new Locked(
        handle, now, admission, new Parents(handle, admission), new Changes(), runIds);
  }

  /** Where a job's runs queue. Those of a deleted job go where any node will cancel them. */
  public Lane lane(long jobId) {
    return admission.job(jobId).map(Job::lane).orElse(Lane.DEFAULT);
  }

  /** Reads what is needed to judge the runs, all at once. */
  public void loadFor(List<RunRow> runs) {
    admission.load(runs.stream().map(RunRow::jobId).toList());
    admission.loadLines(runs.stream().map(RunRow::line).toList());
    parents.loadFor(runs);
  }

  /** Notes a run's new state, and counts it for its parent, if it has one. */
  void moved(long runId, long parentId, RunState from, RunState to) {
    parents.edit(parentId).ifPresent(parent -> parent.moved(runId, from, to));
    if (to != RunState.RUNNING) {
      changes.run(runId, to);
    }
  }

  /**
   * Whether a trigger of this run stands for nothing any more. That of a parent under way is its
   * turn to release shards.
   */
  boolean isStale(QuartzTrigger trigger, @Nullable RunRow run) {
    if (run == null) {
      return true;
    }
    if (run.isParent() && run.state() == RunState.RUNNING) {
      return parents.find(run.id()).filter(parent -> parent.turnAt() == trigger.time()).isEmpty();
    }
    return run.state() != RunState.QUEUED || parents.holdsBack(run);
  }
}
