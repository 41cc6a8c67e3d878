package dev.detent.control;

import dev.detent.job.CalendarUses;
import dev.detent.job.Job;
import dev.detent.job.JobDefinition;
import dev.detent.job.Params;
import dev.detent.job.Schedule;
import dev.detent.job.Schedules;
import dev.detent.job.Timetables;
import dev.detent.job.TriggerDefinition;
import dev.detent.problem.Problem;
import dev.detent.queue.Locked;
import dev.detent.queue.QuartzTrigger;
import dev.detent.queue.QuartzTriggers;
import dev.detent.run.Line;
import dev.detent.run.LineRetries;
import dev.detent.run.NewRun;
import dev.detent.run.Reason;
import dev.detent.run.RunIds;
import dev.detent.run.Runs;
import dev.detent.schedule.Stretch;
import dev.detent.schedule.Timetable;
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
      String namespace,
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
    BiPredicate<Schedule, TriggerDefinition> sameRhythm =
        (schedule, trigger) ->
            before
                .apply(schedule.triggerName())
                .filter(old -> old.timing().hasRhythmOf(trigger.timing()))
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

    Timetables timetables = new Timetables(handle);
    for (TriggerDefinition trigger : after.triggers()) {
      Schedule match = matches.get(trigger.name());
      Schedule schedule = match == null ? Schedules.insert(handle, jobId, trigger) : match;
      Schedule changed = schedule;
      if (!sameName.test(schedule, trigger) && trigger.startsPaused()) {
        changed = changed.withPaused(true).withNextAt(null);
      }
      if (match == null || !sameTiming.test(match, trigger)) {
        String path = "triggers[%d]".formatted(after.triggers().indexOf(trigger));
        Timetable timetable = timetables.get(namespace, trigger, path);
        boolean goesOn = match != null && sameRhythm.test(match, trigger);
        changed = goesOn ? changed : changed.withAnchor(Schedule.anchorAt(work.now()));
        Timetables.requireATime(
            timetable,
            Instant.ofEpochMilli(changed.anchor()),
            Instant.ofEpochMilli(work.now()),
            path);
        if (!jobPaused && !changed.paused()) {
          changed =
              goesOn
                  ? changed.resumedUnder(
                      timetable,
                      before
                          .apply(schedule.triggerName())
                          .flatMap(old -> timetables.find(namespace, old))
                          .orElse(timetable),
                      work.now())
                  : firstAim(changed, trigger, timetable, path, work.now());
        }
      }
      replace(handle, schedule, changed);
    }
    CalendarUses.record(handle, jobId, namespace, after);
  }

  /** Stops a schedule, or lets it go on from now: the paused time gives no run. */
  void setPaused(
      Locked work, Job job, Schedule schedule, boolean jobPaused, boolean triggerPaused) {
    Schedule changed = schedule.withPaused(triggerPaused);
    if (jobPaused || triggerPaused) {
      changed = changed.withNextAt(null);
    } else if (job.paused() || schedule.paused()) {
      TriggerDefinition trigger = job.definition().trigger(schedule.triggerName()).orElseThrow();
      Timetable timetable =
          new Timetables(work.handle()).get(job.name().namespace(), trigger, "trigger");
      changed = changed.aimedAfter(timetable, work.now());
      if (changed.nextAt() == null) {
        changed = skipWhatWasLeft(work, job, changed, timetable);
      }
    }
    replace(work.handle(), schedule, changed);
  }

  void delete(Handle handle, Schedule schedule) {
    triggers.delete(handle, QuartzTrigger.of(schedule).stream().toList());
    Schedules.delete(handle, schedule);
    LineRetries.remove(handle, Line.ofSchedule(schedule.id()));
  }

  /** A schedule that ran out during its pause would otherwise vanish without a trace. */
  private Schedule skipWhatWasLeft(Locked work, Job job, Schedule schedule, Timetable timetable) {
    Long first = schedule.aimedAfter(timetable, schedule.anchor()).nextAt();
    if (first == null) {
      return schedule;
    }
    Stretch left =
        timetable.between(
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
      Schedule schedule, TriggerDefinition trigger, Timetable timetable, String path, long now) {
    Schedule aimed = schedule.aimedAfter(timetable, now);
    Instant anchor = Instant.ofEpochMilli(schedule.anchor());
    Instant present = Instant.ofEpochMilli(now);
    Instant lately = present.minus(TriggerDefinition.USUAL_MISSED_AFTER);
    if (aimed.nextAt() == null && timetable.count(anchor, lately, present.plusMillis(1)) == 1) {
      aimed = schedule.aimedAfter(timetable, lately.toEpochMilli());
    }
    if (aimed.nextAt() == null) {
      throw Problem.invalid(
          path + "." + trigger.timing().limitingField(anchor, present),
          "would never fire: it leaves no time after now, " + present);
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
