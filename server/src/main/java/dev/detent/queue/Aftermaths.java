package dev.detent.queue;

import dev.detent.job.Job;
import dev.detent.job.JobData;
import dev.detent.job.Schedule;
import dev.detent.job.Schedules;
import dev.detent.run.Aftermath;
import dev.detent.run.Outcome;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Keeps a Quartz job's data, and pauses the triggers that it has asked to have unscheduled. */
final class Aftermaths {
  private Aftermaths() {}

  /** For an outcome that has passed the fence. The usual one costs no statement. */
  static void write(Locked work, QuartzTriggers triggers, Outcome outcome) {
    Aftermath aftermath = outcome.aftermath();
    Job job = aftermath.isNone() ? null : work.admission().job(outcome.jobId()).orElse(null);
    if (job == null || !job.isReadable()) {
      return;
    }
    Handle handle = work.handle();
    if (aftermath.dataChanges() != null) {
      JobData.change(handle, job, aftermath.dataChanges(), aftermath.startedAt());
    }
    if (!aftermath.pausedTriggers().isEmpty()) {
      for (Schedule schedule : Schedules.ofJobs(handle, List.of(job.id()))) {
        if (aftermath.pausedTriggers().contains(schedule.triggerName())) {
          triggers.delete(handle, QuartzTrigger.of(schedule).stream().toList());
          Schedules.update(handle, List.of(schedule.withPaused(true).withNextAt(null)));
        }
      }
    }
  }
}
