package dev.detent.control;

import dev.detent.job.Job;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import dev.detent.queue.Visit;
import dev.detent.run.Admission;
import dev.detent.run.RunRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  private static final int MOST_REMEMBERED = 50_000;
  private static final int RUNS_PER_MILLISECOND_OF_REST = 100;

  private final Map<Long, List<Long>> addedSince = new HashMap<>();
  private Map<Long, Integer> unfinished = Map.of();
  private int addedInAll;
  private long restUntil = System.nanoTime();

  /** The check for one transaction, which counts once at most. */
  final class Check {
    private final Handle handle;
    private final Admission admission;
    private final Map<Long, List<Long>> unstored = new HashMap<>();
    private boolean counted;

    Check(Handle handle, Admission admission) {
      this.handle = handle;
      this.admission = admission;
    }

    void admit(Job job, List<Long> runIds) {
      int cap = job.limits().mostQueued();
      int runs = runIds.size();
      boolean due =
          added(job).size() + runs > (cap - known(job)) / PARTS_OF_THE_ROOM
              || addedInAll > MOST_REMEMBERED;
      if (due && !counted && System.nanoTime() - restUntil >= 0) {
        count();
      }
      if (ahead(job) + runs > cap) {
        List<Long> oldest = added(job).subList(0, Math.min(added(job).size(), Visit.MOST_ROWS));
        Set<Long> stillAhead = new HashSet<>(RunRows.unfinishedAmong(handle, oldest));
        stillAhead.addAll(unstored.getOrDefault(job.id(), List.of()));
        oldest.retainAll(stillAhead);
        int queued = Math.max(0, ahead(job) - admission.underWay(job));
        if (queued + runs > cap) {
          throw Problem.of(
              Problem.Kind.TOO_MANY,
              "The job %s has %d queued runs, and %d more would pass its maxQueued, %d. Nothing was accepted."
                  .formatted(Wording.quote(job.name().name()), queued, runs, cap));
        }
      }
      unstored.computeIfAbsent(job.id(), unused -> new ArrayList<>()).addAll(runIds);
      added(job).addAll(runIds);
      addedInAll += runs;
    }

    private int ahead(Job job) {
      return known(job) + added(job).size();
    }

    private List<Long> added(Job job) {
      return addedSince.computeIfAbsent(job.id(), unused -> new ArrayList<>());
    }

    private int known(Job job) {
      return unfinished.getOrDefault(job.id(), 0);
    }

    private void count() {
      counted = true;
      unfinished = RunRows.countUnfinished(handle);
      addedSince.clear();
      unstored.forEach((jobId, runIds) -> addedSince.put(jobId, new ArrayList<>(runIds)));
      addedInAll = 0;
      long all = unfinished.values().stream().mapToLong(count -> count).sum();
      restUntil =
          System.nanoTime()
              + TimeUnit.MILLISECONDS.toNanos(
                  all > QUICKLY_COUNTED ? all / RUNS_PER_MILLISECOND_OF_REST : 0);
    }
  }
}
