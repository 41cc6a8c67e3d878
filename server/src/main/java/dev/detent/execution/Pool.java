package dev.detent.execution;

import static java.util.Objects.requireNonNull;

import dev.detent.loop.Threads;
import dev.detent.run.Outcome;
import dev.detent.run.StuckAttempt;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A node's workers and the attempts that it owns. An attempt keeps its worker's place from its
 * claim until its outcome is settled, so nothing is ever claimed ahead of a free worker.
 */
public final class Pool implements AutoCloseable {
  /** Each stuck attempt is made up for by one more thread, up to this many. */
  private static final int MOST_SPARE_THREADS = 1_000;

  private final int size;
  private final ThreadPoolExecutor workers;
  private final Map<Long, Attempt> owned = new ConcurrentHashMap<>();
  private final Queue<Outcome> ended = new ConcurrentLinkedQueue<>();

  /** Attempts from before the node was declared dead. They keep a worker while they really run. */
  private final Set<Attempt> disowned = ConcurrentHashMap.newKeySet();

  private final Map<Attempt, StuckAttempt> stuck = new ConcurrentHashMap<>();

  public Pool(int size) {
    this.size = size;
    this.workers =
        new ThreadPoolExecutor(
            size,
            size + MOST_SPARE_THREADS,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            Threads.named("worker"));
    workers.allowCoreThreadTimeOut(true);
  }

  public int size() {
    return size;
  }

  public int busy() {
    return owned.size();
  }

  /** How many attempts can start once so many outcomes are settled. */
  public int free(int beingSettled) {
    return Math.max(0, threads() - owned.size() - disowned.size() + beingSettled);
  }

  /** From a run's id to its job's slot. */
  public Map<Long, Long> ownedRuns() {
    Map<Long, Long> runs = new HashMap<>();
    owned.forEach((runId, attempt) -> runs.put(runId, attempt.claim().job().slot()));
    return runs;
  }

  public void own(Attempt attempt) {
    owned.put(attempt.claim().run().id(), attempt);
  }

  public void execute(Runnable work) {
    workers.execute(work);
  }

  public synchronized void ended(Attempt attempt, Outcome outcome) {
    if (stuck.remove(attempt) != null) {
      workers.setCorePoolSize(threads());
    }
    if (!disowned.remove(attempt)) {
      ended.add(outcome);
    }
  }

  public boolean hasOutcomes() {
    return !ended.isEmpty();
  }

  public @Nullable Outcome takeOutcome() {
    return ended.poll();
  }

  public void settled(Outcome outcome) {
    owned.remove(outcome.runId());
  }

  public void stop(long runId, Stop why) {
    Attempt attempt = owned.get(runId);
    if (attempt != null) {
      attempt.control().stop(why);
    }
  }

  public void stopAll(Stop why) {
    owned.values().forEach(attempt -> attempt.control().stop(why));
  }

  /**
   * Stops the attempts that are past a time limit, and replaces the workers of those that will not
   * stop.
   */
  public void enforceLimits(long now) {
    for (Collection<Attempt> attempts : List.of(owned.values(), disowned)) {
      for (Attempt attempt : attempts) {
        attempt.control().stopIfOverdue();
        if (attempt.isStopRequested() && !stuck.containsKey(attempt)) {
          noteIfStuck(attempt, now);
        }
      }
    }
  }

  public Set<StuckAttempt> stuck() {
    return Set.copyOf(stuck.values());
  }

  /**
   * Gives up every attempt, after the node was declared dead.
   *
   * @param taken the outcomes that were taken and not settled
   */
  public synchronized void disownAll(List<Outcome> taken) {
    stopAll(Stop.CUT_OFF);
    taken.forEach(this::settled);
    ended.forEach(this::settled);
    ended.clear();
    disowned.addAll(owned.values());
    owned.clear();
  }

  @Override
  public void close() {
    workers.shutdown();
  }

  private synchronized void noteIfStuck(Attempt attempt, long now) {
    attempt
        .control()
        .stackIfStuck()
        .ifPresent(
            stack -> {
              String note = requireNonNull(attempt.control().stopped()).note();
              stuck.put(
                  attempt,
                  new StuckAttempt(
                      attempt.claim().run().id(), attempt.attempt(), note, stack, now));
              workers.setCorePoolSize(threads());
            });
  }

  private int threads() {
    return size + Math.min(stuck.size(), MOST_SPARE_THREADS);
  }
}
