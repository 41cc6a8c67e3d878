package dev.detent.control;

import dev.detent.cluster.Pools;
import dev.detent.job.BreakerPolicy;
import dev.detent.job.Breakers;
import dev.detent.job.CalendarUses;
import dev.detent.job.JarClass;
import dev.detent.job.JarUses;
import dev.detent.job.Job;
import dev.detent.job.JobData;
import dev.detent.job.JobDefinition;
import dev.detent.job.JobName;
import dev.detent.job.Jobs;
import dev.detent.job.ParamEdits;
import dev.detent.job.Schedule;
import dev.detent.job.Schedules;
import dev.detent.job.SecretUses;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import dev.detent.queue.Editor;
import dev.detent.queue.Locked;
import dev.detent.queue.Releasing;
import dev.detent.queue.RunQueue;
import dev.detent.run.PendingCompensations;
import dev.detent.run.RateWindows;
import dev.detent.run.RunIds;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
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

  private final Editor editor;
  private final Jobs jobs;
  private final ScheduleEdits schedules;
  private final Releasing releasing;
  private final QueuedRuns queuedRuns;

  public JobEdits(Editor editor, Jobs jobs, RunQueue queue, Supplier<RunIds> runIds) {

    this.editor = editor;
    this.jobs = jobs;
    this.schedules = new ScheduleEdits(queue.triggers(), runIds);
    this.releasing = queue.releasing();
    this.queuedRuns = new QueuedRuns(editor, queue);
  }

  /** Returns whether the job is new. */
  public boolean save(JobName name, JobDefinition definition, Precondition precondition) {
    Optional<Job> former = editor.call(work -> save(work, name, definition, precondition));
    former.ifPresent(job -> queuedRuns.follow(job, definition));
    return former.isEmpty();
  }

  /** Returns the job as it was, unless it is new. */
  Optional<Job> save(
      Locked work, JobName name, JobDefinition definition, Precondition precondition) {
    Handle handle = work.handle();
    Optional<JarClass> jarClass = JarClass.resolve(handle, name.namespace(), definition);
    Job current = jobs.find(handle, name).orElse(null);
    precondition.check(current);
    SecretUses.checkStored(handle, name.namespace(), definition);
    definition
        .failures()
        .breaker()
        .map(BreakerPolicy::fallback)
        .ifPresent(fallback -> checkFallback(handle, name, fallback));
    Pools.add(handle, definition.lane());
    if (current == null) {
      long id = jobs.insert(handle, name, definition, work.now());
      JarUses.record(handle, id, definition.handler(), jarClass);
      schedules.follow(
          work,
          name.namespace(),
          id,
          definition.startsPaused(),
          trigger -> Optional.empty(),
          definition);
      return Optional.empty();
    }
    jobs.replace(handle, current.id(), definition, work.now());
    JarUses.noteIfLeaving(handle, current, definition.handler().jarName(), work.now());
    JarUses.record(handle, current.id(), definition.handler(), jarClass);
    if (current.isReadable()) {
      ParamEdits.record(handle, current, definition.params(), work.now());
    }
    schedules.follow(
        work, name.namespace(), current.id(), current.paused(), current::trigger, definition);
    if (definition.failures().breaker().isEmpty()) {
      Breakers.reset(handle, current.id());
    }
    if (definition.failures().compensation().isEmpty()) {
      PendingCompensations.removeOfJob(handle, current.id());
    }
    releasing.request(work, current);
    return Optional.of(current);
  }

  public void setPaused(JobName name, boolean paused) {
    edit(
        name,
        (work, job) -> {
          jobs.setPaused(work.handle(), job.id(), paused);
          for (Schedule schedule : Schedules.ofJobs(work.handle(), List.of(job.id()))) {
            schedules.setPaused(work, job, schedule, paused, schedule.paused());
          }
        });
  }

  public void setTriggerPaused(JobName name, String trigger, boolean paused) {
    edit(
        name,
        (work, job) ->
            schedules.setPaused(
                work, job, schedule(work.handle(), job, trigger), job.paused(), paused));
  }

  /** Closes the breaker, and has it forget what it has seen. */
  public void resetBreaker(JobName name) {
    edit(name, (work, job) -> Breakers.reset(work.handle(), job.id()));
  }

  public void deleteData(JobName name) {
    edit(name, (work, job) -> JobData.delete(work.handle(), job.id()));
  }

  public void delete(JobName name, Precondition precondition) {
    long id =
        edit(
            name,
            (work, job) -> {
              precondition.check(job);
              jobs.delete(work.handle(), job.id());
              JarUses.noteIfLeaving(work.handle(), job, null, work.now());
              JobData.delete(work.handle(), job.id());
              ParamEdits.delete(work.handle(), job.id());
              PendingCompensations.removeOfJob(work.handle(), job.id());
              Breakers.reset(work.handle(), job.id());
              RateWindows.remove(work.handle(), job.id());
              queuedRuns.abandonParents(work, job);
              CalendarUses.forget(work.handle(), job.id());
              Schedules.ofJobs(work.handle(), List.of(job.id()))
                  .forEach(schedule -> schedules.delete(work.handle(), schedule));
            });
    queuedRuns.cancelOfDeleted(id);
  }

  /** Any edit may have removed what held the job's runs. Returns the job's id. */
  private long edit(JobName name, BiConsumer<Locked, Job> change) {
    return editor.call(
        work -> {
          Job job = jobs.get(work.handle(), name);
          change.accept(work, job);
          releasing.request(work, job);
          return job.id();
        });
  }

  private void checkFallback(Handle handle, JobName job, String fallback) {
    if (fallback.equals(job.name())
        || jobs.find(handle, new JobName(job.namespace(), fallback)).isEmpty()) {
      throw Problem.takes(
          "breaker.fallback", "the name of another job in this namespace", Wording.quote(fallback));
    }
  }

  private static Schedule schedule(Handle handle, Job job, String trigger) {
    Map<String, Schedule> all = Schedules.byTriggerName(handle, job.id());
    Schedule schedule = all.get(trigger);
    if (schedule == null) {
      throw Problem.notFound(
          "The job %s has no trigger %s.%s"
              .formatted(
                  Wording.quote(job.name().name()),
                  Wording.quote(trigger),
                  Wording.didYouMean(trigger, all.keySet())));
    }
    return schedule;
  }
}
