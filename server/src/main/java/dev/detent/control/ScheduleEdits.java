package dev.detent.control;

import dev.detent.job.Job;
import dev.detent.job.JobDefinition;
import dev.detent.job.Params;
import dev.detent.job.Schedule;
import dev.detent.job.Schedules;
import dev.detent.job.TriggerDefinition;
import dev.detent.problem.Problem;
import dev.detent.queue.FiringPlan;
import dev.detent.queue.Locked;
import dev.detent.queue.QuartzTrigger;
import dev.detent.queue.QuartzTriggers;
import dev.detent.run.NewRun;
import dev.detent.run.Reason;
import dev.detent.run.RunIds;
import dev.detent.run.Runs;
import dev.detent.schedule.Stretch;
import dev.detent.schedule.Timing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Keeps a job's schedules and their Quartz triggers in step with its definition. */
final class ScheduleEdits {
  private final QuartzTriggers triggers;
  private final Supplier<RunIds> runIds;

  ScheduleEdits(QuartzTriggers triggers, Supplier<RunIds> runIds) {
    this.triggers = triggers;
    this.runIds = runIds;
  }

  /** A trigger whose timing is unchanged is left alone, so an edit neither fires nor drops it. */
  void follow(
      Locked work,
      long jobId,
      boolean jobPaused,
      Function<String, Optional<TriggerDefinition>> before,
      JobDefinition after) {
    Handle handle = work.handle();
    List<Schedule> unmatched = new ArrayList<>(Schedules.ofJobs(handle, List.of(jobId)));
    BiPredicate<Schedule, TriggerDefinition> sameName =
        (schedule, trigger) -> schedule.triggerName().equals(trigger.name());
    BiPredicate<Schedule, TriggerDefinition> sameTiming =
        (schedule, trigger) ->
            before
                .apply(schedule.triggerName())
                .filter(old -> old.timing().equals(trigger.timing()))
                .isPresent();
    // Timing comes before name, because unnamed triggers change their names when they are
    // reordered.
    Map<String, Schedule> matches = new HashMap<>();
    for (BiPredicate<Schedule, TriggerDefinition> same :
        List.of(sameName.and(sameTiming), sameTiming, sameName)) {
      for (TriggerDefinition trigger : after.triggers()) {
        matches.computeIfAbsent(
            trigger.name(), name -> take(unmatched, schedule -> same.test(schedule, trigger)));
      }
    }
    unmatched.forEach(schedule -> delete(handle, schedule));
    Schedules.rename(handle, matches);

    for (TriggerDefinition trigger : after.triggers()) {
      Schedule match = matches.get(trigger.name());
      Schedule schedule = match == null ? Schedules.insert(handle, jobId, trigger) : match;
      Schedule changed = schedule;
      if (!sameName.test(schedule, trigger) && trigger.startsPaused()) {
        changed = changed.withPaused(true).withNextAt(null);
      }
      if (match == null || !sameTiming.test(match, trigger)) {
        changed = changed.withAnchor(Schedule.anchorAt(work.now()));
        if (!jobPaused && !changed.paused()) {
          changed = firstAim(changed, trigger, after.triggers().indexOf(trigger), work.now());
        }
      }
      replace(handle, schedule, changed);
    }
  }

  /** Stops a schedule, or lets it go on from now: the paused time gives no run. */
  void setPaused(
      Locked work, Job job, Schedule schedule, boolean jobPaused, boolean triggerPaused) {
    Schedule changed = schedule.withPaused(triggerPaused);
    if (jobPaused || triggerPaused) {
      changed = changed.withNextAt(null);
    } else if (job.paused() || schedule.paused()) {
      Timing timing = job.definition().trigger(schedule.triggerName()).orElseThrow().timing();
      changed = changed.aimedAfter(timing, work.now());
      if (changed.nextAt() == null) {
        changed = skipWhatWasLeft(work, job, changed, timing);
      }
    }
    replace(work.handle(), schedule, changed);
  }

  void delete(Handle handle, Schedule schedule) {
    triggers.delete(handle, QuartzTrigger.of(schedule).stream().toList());
    Schedules.delete(handle, schedule);
  }

  /** A schedule that ran out during its pause would otherwise vanish without a trace. */
  private Schedule skipWhatWasLeft(Locked work, Job job, Schedule schedule, Timing timing) {
    Long first = schedule.aimedAfter(timing, schedule.anchor()).nextAt();
    if (first == null) {
      return schedule;
    }
    Stretch left =
        timing.between(
            Instant.ofEpochMilli(schedule.anchor()),
            Instant.ofEpochMilli(first),
            Instant.ofEpochMilli(work.now()));
    NewRun.Skipped origin = new NewRun.Skipped(schedule, Reason.PAUSED, left.count());
    Runs.insert(
        work.handle(),
        List.of(
            new NewRun(
                runIds.get().next(),
                job,
                origin,
                job.definition().priority(),
                first,
                work.now(),
                Params.NONE)));
    return schedule.firedFor(left.last().toEpochMilli(), schedule.lastRunId());
  }

  /**
   * A last time that passed while the request was on its way still fires. An older one is refused.
   */
  private static Schedule firstAim(
      Schedule schedule, TriggerDefinition trigger, int index, long now) {
    Schedule aimed = schedule.aimedAfter(trigger.timing(), now);
    if (aimed.nextAt() == null) {
      aimed = schedule.aimedAfter(trigger.timing(), now - FiringPlan.MISSED_AFTER_MILLIS);
    }
    if (aimed.nextAt() == null) {
      throw Problem.invalid(
          "triggers[%d].%s".formatted(index, trigger.timing().dialect() == null ? "at" : "cron"),
          "would never fire: it names no time after now, " + Instant.ofEpochMilli(now));
    }
    return aimed;
  }

  private void replace(Handle handle, Schedule old, Schedule changed) {
    if (!changed.equals(old)) {
      triggers.delete(handle, QuartzTrigger.of(old).stream().toList());
      triggers.insert(handle, QuartzTrigger.of(changed).stream().toList());
      Schedules.update(handle, List.of(changed));
    }
  }

  private static @Nullable Schedule take(List<Schedule> schedules, Predicate<Schedule> wanted) {
    Optional<Schedule> found = schedules.stream().filter(wanted).findFirst();
    found.ifPresent(schedules::remove);
    return found.orElse(null);
  }
}
