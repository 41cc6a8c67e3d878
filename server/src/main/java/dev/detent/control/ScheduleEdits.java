package dev.detent.control;

import dev.detent.job.Job;
import dev.detent.job.JobDefinition;
import dev.detent.job.Schedule;
import dev.detent.job.Schedules;
import dev.detent.job.TriggerDefinition;
import dev.detent.problem.Problem;
import dev.detent.queue.FiringPlan;
import dev.detent.queue.QuartzTrigger;
import dev.detent.queue.QuartzTriggers;
import dev.detent.schedule.Timing;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a job's schedules and their Quartz triggers in step with its definition. Needs the lock.
 */
final class ScheduleEdits {
  private final QuartzTriggers triggers;

  ScheduleEdits(QuartzTriggers triggers) {
    this.triggers = triggers;
  }

  /** A trigger whose timing is unchanged is left alone, so an edit neither fires nor drops it. */
  void follow(
      Handle handle,
      long jobId,
      boolean jobPaused,
      @Nullable JobDefinition before,
      JobDefinition after,
      long now) {
    Map<String, Schedule> existing = Schedules.byTriggerName(handle, jobId);
    for (int index = 0; index < after.triggers().size(); index++) {
      TriggerDefinition trigger = after.triggers().get(index);
      Schedule schedule = existing.remove(trigger.name());
      Optional<Timing> oldTiming =
          Optional.ofNullable(before)
              .flatMap(job -> job.trigger(trigger.name()))
              .map(TriggerDefinition::timing);
      if (schedule == null) {
        schedule = Schedules.insert(handle, jobId, trigger);
      } else if (oldTiming.equals(Optional.of(trigger.timing()))) {
        continue;
      }
      Schedule anchored = schedule.withAnchor(Schedule.anchorAt(now));
      boolean paused = jobPaused || schedule.paused();
      replace(handle, schedule, paused ? anchored : firstAim(anchored, trigger, index, now));
    }
    existing.values().forEach(schedule -> delete(handle, schedule));
  }

  /** Stops a schedule, or lets it go on from now: the paused time gives no run. */
  void setPaused(
      Handle handle,
      Job job,
      Schedule schedule,
      boolean jobPaused,
      boolean triggerPaused,
      long now) {
    Schedule changed = schedule.withPaused(triggerPaused);
    if (jobPaused || triggerPaused) {
      changed = changed.withNextAt(null);
    } else if (job.paused() || schedule.paused()) {
      changed =
          changed.aimedAfter(
              job.definition().trigger(schedule.triggerName()).orElseThrow().timing(), now);
    }
    replace(handle, schedule, changed);
  }

  void delete(Handle handle, Schedule schedule) {
    triggers.delete(handle, QuartzTrigger.of(schedule).stream().toList());
    Schedules.delete(handle, schedule);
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
}
