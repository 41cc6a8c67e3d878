package dev.detent.control;

import dev.detent.job.Job;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import dev.detent.run.Admission;
import dev.detent.run.RunRows;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jdbi.v3.core.Handle;

/**
 * Refuses runs past a job's {@code maxQueued}. No counter is kept, which every start and end would
 * have to write: the runs are counted, and the more seldom the further a job is from its cap. For
 * one thread.
 */
final class QueueCap {
  /** A node counts again when it has added this part of the room that was left. */
  private static final int PARTS_OF_THE_ROOM = 100;

  /** Above so many unfinished runs a count takes long, and must hold for a while. */
  private static final int QUICKLY_COUNTED = 10_000;

  private static final int RUNS_PER_MILLISECOND_OF_REST = 100;

  private final Map<Long, Long> addedSince = new HashMap<>();
  private Map<Long, Integer> unfinished = Map.of();
  private long restUntil = System.nanoTime();

  /** The check for one transaction, which counts once at most. */
  final class Check {
    private final Handle handle;
    private final Admission admission;
    private final Map<Long, Integer> unstored = new HashMap<>();
    private boolean counted;

    Check(Handle handle, Admission admission) {
      this.handle = handle;
      this.admission = admission;
    }

    void admit(Job job, int runs) {
      int cap = job.limits().mostQueued();
      long added = addedSince.getOrDefault(job.id(), 0L) + runs;
      if (added > (cap - known(job)) / PARTS_OF_THE_ROOM
          && !counted
          && System.nanoTime() - restUntil >= 0) {
        count();
      }
      int ahead = known(job) + unstored.getOrDefault(job.id(), 0);
      int queued = ahead + runs > cap ? ahead - admission.underWay(job) : ahead;
      if (queued + runs > cap) {
        throw Problem.of(
            Problem.Kind.TOO_MANY,
            "The job %s has %d queued runs, and %d more would pass its maxQueued, %d. Nothing was accepted."
                .formatted(Wording.quote(job.name().name()), queued, runs, cap));
      }
      unstored.merge(job.id(), runs, Integer::sum);
      addedSince.merge(job.id(), (long) runs, Long::sum);
    }

    private int known(Job job) {
      return unfinished.getOrDefault(job.id(), 0);
    }

    private void count() {
      counted = true;
      unfinished = RunRows.countUnfinished(handle);
      addedSince.clear();
      long all = unfinished.values().stream().mapToLong(count -> count).sum();
      restUntil =
          System.nanoTime()
              + TimeUnit.MILLISECONDS.toNanos(
                  all > QUICKLY_COUNTED ? all / RUNS_PER_MILLISECOND_OF_REST : 0);
    }
  }
}
