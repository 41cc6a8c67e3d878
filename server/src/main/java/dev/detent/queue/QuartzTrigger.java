package dev.detent.queue;

import dev.detent.job.Priority;
import dev.detent.job.Schedule;
import dev.detent.run.RunRow;
import java.util.Optional;

/**
 * A row of {@code QRTZ_TRIGGERS}: a note to look at a run, a schedule or a job at some time. That
 * row is the truth, so a trigger that is stale or stands twice does no harm.
 */
public record QuartzTrigger(String lane, int rank, long time, long id) {
  /** Runs that the workers may claim. */
  public static final String POOL = "pool:default";

  public static final String SCHEDULES = "schedules";

  /** Jobs whose held runs go back to the pool, a batch for each visit. */
  public static final String RELEASES = "releases";

  /** Followed by a job's id: its runs that may not start until something changes about it. */
  public static final String HELD = "held:";

  /** Followed by a node's id: its runs that someone has cancelled. */
  public static final String STOPS = "stops:";

  private static final long POSTPONEMENT_MILLIS = 10_000;

  static String heldLane(long jobId) {
    return HELD + jobId;
  }

  static String stopsLane(long nodeId) {
    return STOPS + nodeId;
  }

  public static QuartzTrigger held(RunRow run) {
    return of(run).inLane(heldLane(run.jobId()));
  }

  public static QuartzTrigger stop(RunRow run) {
    return new QuartzTrigger(stopsLane(run.nodeId()), 0, 0, run.id());
  }

  public static QuartzTrigger ofRun(long id, Priority priority, long dueAt) {
    return new QuartzTrigger(POOL, priority.rank(), dueAt, id);
  }

  public static QuartzTrigger of(RunRow run) {
    return ofRun(run.id(), run.priority(), run.dueAt());
  }

  public static Optional<QuartzTrigger> of(Schedule schedule) {
    return Optional.ofNullable(schedule.nextAt())
        .map(time -> new QuartzTrigger(SCHEDULES, 0, time, schedule.id()));
  }

  static QuartzTrigger release(long jobId, long time) {
    return new QuartzTrigger(RELEASES, 0, time, jobId);
  }

  QuartzTrigger inLane(String other) {
    return new QuartzTrigger(other, rank, time, id);
  }

  /** Set aside for a while. The time is rounded, so that twins fall together. */
  QuartzTrigger postponed(long now) {
    return new QuartzTrigger(lane, rank, (now / POSTPONEMENT_MILLIS + 1) * POSTPONEMENT_MILLIS, id);
  }
}
