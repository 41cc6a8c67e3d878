package dev.detent.queue;

import static java.util.Objects.requireNonNull;

import dev.detent.job.Job;
import dev.detent.job.Overlap;
import dev.detent.job.Params;
import dev.detent.job.Priority;
import dev.detent.job.Schedule;
import dev.detent.job.TriggerDefinition;
import dev.detent.run.NewRun;
import dev.detent.run.Reason;
import dev.detent.schedule.Stretch;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** What a due schedule gives, decided without a database. */
public record FiringPlan(List<NewRun> runs, Schedule advanced) {
  /** A firing that is later than this counts as missed. */
  public static final long MISSED_AFTER_MILLIS = 60_000;

  /** Fires one time. A schedule that is further behind stays due, and goes on in the next visit. */
  static FiringPlan decide(
      Job job,
      TriggerDefinition trigger,
      Schedule schedule,
      boolean lastRunUnfinished,
      long now,
      LongSupplier ids) {
    long time = requireNonNull(schedule.nextAt());
    Priority priority = job.definition().priority();
    List<NewRun> runs = new ArrayList<>(2);
    if (now - time > MISSED_AFTER_MILLIS) {
      Stretch missed =
          trigger
              .timing()
              .between(
                  Instant.ofEpochMilli(schedule.anchor()),
                  Instant.ofEpochMilli(time),
                  Instant.ofEpochMilli(now - MISSED_AFTER_MILLIS - 1));
      if (missed.count() > 1) {
        runs.add(
            new NewRun(
                ids.getAsLong(),
                job,
                new NewRun.Skipped(schedule, Reason.MISSED, missed.count() - 1),
                priority,
                time,
                now,
                Params.NONE));
        time = missed.last().toEpochMilli();
      }
    }
    long id = ids.getAsLong();
    Long lastRunId = schedule.lastRunId();
    if (lastRunUnfinished && trigger.overlap() == Overlap.SKIP) {
      runs.add(
          new NewRun(
              id,
              job,
              new NewRun.Skipped(schedule, Reason.OVERLAP, 1),
              priority,
              time,
              now,
              Params.NONE));
    } else {
      Params params = job.definition().params().overriddenBy(trigger.params());
      runs.add(new NewRun(id, job, new NewRun.Fired(schedule), priority, time, time, params));
      lastRunId = id;
    }
    return new FiringPlan(
        runs, schedule.firedFor(time, lastRunId).aimedAfter(trigger.timing(), time));
  }
}
