package dev.detent.engine;

import dev.detent.jar.Jars;
import dev.detent.job.HandlerDefinition;
import dev.detent.job.Job;
import dev.detent.job.JobDefinition;
import dev.detent.job.JobName;
import dev.detent.job.Jobs;
import dev.detent.job.Schedule;
import dev.detent.job.Schedules;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import dev.detent.run.RunRow;
import dev.detent.run.RunState;
import dev.detent.run.Runs;
import dev.detent.sql.Database;
import java.util.List;
import java.util.function.BiFunction;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Saves, pauses and deletes jobs. Each is one transaction under the lock, so no visit sees half of
 * it.
 */
public final class JobEdits {
  /** Refuses an edit by throwing. It is given the job as it stands under the lock. */
  @FunctionalInterface
  public interface Precondition {
    void check(@Nullable Job current);
  }

  private final Database database;
  private final ClusterLock lock;
  private final Jobs jobs;
  private final Jars jars;
  private final QuartzTriggers triggers;
  private final ScheduleEdits schedules;
  private final Runnable onChange;

  JobEdits(
      Database database,
      ClusterLock lock,
      Jobs jobs,
      Jars jars,
      QuartzTriggers triggers,
      Runnable onChange) {
    this.database = database;
    this.lock = lock;
    this.jobs = jobs;
    this.jars = jars;
    this.triggers = triggers;
    this.schedules = new ScheduleEdits(triggers);
    this.onChange = onChange;
  }

  /** Returns whether the job is new. */
  public boolean save(JobName name, JobDefinition definition, Precondition precondition) {
    if (definition.handler() instanceof HandlerDefinition.Jar jar) {
      jar.checkAgainst(jars, name.namespace());
    }
    return edit(
        (handle, now) -> {
          Job current = jobs.find(handle, name).orElse(null);
          precondition.check(current);
          if (current == null) {
            long id = jobs.insert(handle, name, definition, now);
            schedules.follow(handle, id, definition.startsPaused(), null, definition, now);
          } else {
            jobs.replace(handle, current.id(), definition, now);
            schedules.follow(
                handle,
                current.id(),
                current.paused(),
                current.revision().definition(),
                definition,
                now);
          }
          return current == null;
        });
  }

  public void setPaused(JobName name, boolean paused) {
    edit(
        (handle, now) -> {
          Job job = jobs.get(handle, name);
          jobs.setPaused(handle, job.id(), paused);
          for (Schedule schedule : Schedules.ofJobs(handle, List.of(job.id()))) {
            schedules.setPaused(handle, job, schedule, paused, schedule.paused(), now);
          }
          if (!paused) {
            triggers.insert(handle, List.of(QuartzTrigger.release(job.id(), now)));
          }
          return job;
        });
  }

  public void setTriggerPaused(JobName name, String trigger, boolean paused) {
    edit(
        (handle, now) -> {
          Job job = jobs.get(handle, name);
          List<Schedule> all = Schedules.ofJobs(handle, List.of(job.id()));
          Schedule schedule =
              all.stream()
                  .filter(each -> each.triggerName().equals(trigger))
                  .findFirst()
                  .orElseThrow(
                      () ->
                          Problem.notFound(
                              "The job %s has no trigger %s.%s"
                                  .formatted(
                                      Wording.quote(name.name()),
                                      Wording.quote(trigger),
                                      Wording.didYouMean(
                                          trigger,
                                          all.stream().map(Schedule::triggerName).toList()))));
          schedules.setPaused(handle, job, schedule, job.paused(), paused, now);
          return job;
        });
  }

  public void delete(JobName name, Precondition precondition) {
    long id =
        edit(
            (handle, now) -> {
              Job job = jobs.get(handle, name);
              precondition.check(job);
              jobs.delete(handle, job.id());
              Schedules.ofJobs(handle, List.of(job.id()))
                  .forEach(schedule -> schedules.delete(handle, schedule));
              triggers.insert(handle, List.of(QuartzTrigger.release(job.id(), now)));
              return job.id();
            });
    cancelQueuedRuns(id);
  }

  /**
   * Only so that they show as cancelled at once: the claim cancels any that this does not reach.
   */
  private void cancelQueuedRuns(long jobId) {
    for (long after = 0; ; ) {
      long from = after;
      List<Long> ids =
          database.read(handle -> Runs.queuedOfJob(handle, jobId, from, Visit.MOST_ROWS));
      if (ids.isEmpty()) {
        return;
      }
      edit(
          (handle, now) -> {
            List<RunRow> queued =
                Runs.byIds(handle, ids).stream()
                    .filter(run -> run.state() == RunState.QUEUED)
                    .toList();
            Runs.cancelQueued(handle, queued, now);
            triggers.delete(handle, queued.stream().map(QuartzTrigger::of).toList());
            return queued;
          });
      after = ids.get(ids.size() - 1);
    }
  }

  private <T> T edit(BiFunction<Handle, Long, T> work) {
    T result = lock.write(handle -> work.apply(handle, database.now(handle)));
    onChange.run();
    return result;
  }
}
