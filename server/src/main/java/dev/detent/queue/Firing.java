package dev.detent.queue;

import static java.util.Objects.requireNonNullElse;

import dev.detent.job.Job;
import dev.detent.job.Schedule;
import dev.detent.job.Schedules;
import dev.detent.job.TriggerDefinition;
import dev.detent.run.NewRun;
import dev.detent.run.RunIds;
import dev.detent.run.RunRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/** The second step of a visit: turns due schedules into runs, and advances them. */
final class Firing {

  private final QuartzTriggers triggers;

  Firing(QuartzTriggers triggers) {
    this.triggers = triggers;
  }

  void fire(Locked work, RunIds ids) {
    Handle handle = work.handle();
    long now = work.now();
    List<QuartzTrigger> due = triggers.due(handle, QuartzTrigger.SCHEDULES, now, Visit.MOST_ROWS);
    List<Schedule> schedules =
        Schedules.byIds(handle, due.stream().map(QuartzTrigger::id).toList());
    work.admission().load(schedules.stream().map(Schedule::jobId).toList());
    Set<Long> unfinished =
        RunRows.unfinishedAmong(
            handle, schedules.stream().map(Schedule::lastRunId).filter(Objects::nonNull).toList());

    List<NewRun> runs = new ArrayList<>();
    List<Schedule> advanced = new ArrayList<>();
    List<QuartzTrigger> next = new ArrayList<>();
    int characters = 0;
    for (Schedule schedule : schedules) {
      Job job = work.admission().job(schedule.jobId()).orElse(null);
      QuartzTrigger own = QuartzTrigger.of(schedule).orElse(null);
      if (job == null || own == null) {
        continue;
      }
      TriggerDefinition trigger = job.trigger(schedule.triggerName()).orElse(null);
      if (own.time() > now || characters > Visit.MOST_CHARACTERS) {
        next.add(own);
      } else if (trigger == null) {
        next.add(own.postponed(now));
      } else {
        FiringPlan plan =
            FiringPlan.decide(
                job,
                trigger,
                schedule,
                unfinished.contains(requireNonNullElse(schedule.lastRunId(), 0L)),
                now,
                ids::next);
        runs.addAll(plan.runs());
        advanced.add(plan.advanced());
        QuartzTrigger.of(plan.advanced()).ifPresent(next::add);
        characters += job.definition().params().text().length() + trigger.params().text().length();
      }
    }

    triggers.delete(handle, due);
    triggers.insert(handle, next);
    triggers.insertWithRuns(handle, runs);
    Schedules.update(handle, advanced);
    runs.forEach(run -> work.changes().run(run.id(), run.state()));
  }
}
