package dev.detent.queue;

import dev.detent.run.Admission;
import dev.detent.run.Reason;
import dev.detent.run.RunState;
import java.util.List;

/**
 * Moves held runs back to the pool: as many as their job has room for. The claim judges them again.
 */
public final class Releasing {
  private static final int JOBS_PER_VISIT = 50;

  private static final long REPLACING_PAUSE_MILLIS = 1_000;

  private final QuartzTriggers triggers;

  public Releasing(QuartzTriggers triggers) {
    this.triggers = triggers;
  }

  /** Has the next visit, on any node, look at the job's held runs. */
  public void request(Locked work, long jobId) {
    triggers.insert(work.handle(), List.of(QuartzTrigger.release(jobId, work.now())));
  }

  void releaseRequested(Locked work) {
    int moved = 0;
    for (QuartzTrigger request :
        triggers.due(work.handle(), QuartzTrigger.RELEASES, work.now(), JOBS_PER_VISIT)) {
      if (moved < Visit.MOST_ROWS) {
        triggers.delete(work.handle(), List.of(request));
        moved += release(work, request.id());
      }
    }
  }

  /**
   * Returns how many it moved. All go if the claim is to cancel them, or to replace them by a
   * fallback.
   */
  public int release(Locked work, long jobId) {
    Admission admission = work.admission();
    int room =
        admission.job(jobId).map(job -> admission.verdict(job).room()).orElse(Integer.MAX_VALUE);
    boolean replacing =
        admission
            .job(jobId)
            .filter(job -> admission.verdict(job).obstacle() == Reason.BREAKER)
            .flatMap(admission::fallback)
            .isPresent();
    if (replacing) {
      room = Integer.MAX_VALUE;
    }
    if (room == 0) {
      return 0;
    }
    List<QuartzTrigger> held =
        triggers.take(
            work.handle(), QuartzTrigger.heldLane(jobId), Math.min(room, Visit.MOST_ROWS));
    triggers.insert(
        work.handle(), held.stream().map(trigger -> trigger.inLane(QuartzTrigger.POOL)).toList());
    held.forEach(trigger -> work.changes().run(trigger.id(), RunState.QUEUED));
    if (held.size() == Visit.MOST_ROWS && room > Visit.MOST_ROWS) {
      // Runs that may not be replaced come straight back, so that must not go round at full speed.
      long again = work.now() + (replacing ? REPLACING_PAUSE_MILLIS : 0);
      triggers.insert(work.handle(), List.of(QuartzTrigger.release(jobId, again)));
    }
    return held.size();
  }
}
