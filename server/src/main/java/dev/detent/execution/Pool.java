package dev.detent.execution;

import dev.detent.loop.Threads;
import dev.detent.run.Outcome;
import java.util.HashSet;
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
  private final int size;
  private final ThreadPoolExecutor workers;
  private final Map<Long, Attempt> owned = new ConcurrentHashMap<>();
  private final Queue<Outcome> ended = new ConcurrentLinkedQueue<>();
  private final Set<Attempt> disowned = new HashSet<>();

  public Pool(int size) {
    this.size = size;
    this.workers =
        new ThreadPoolExecutor(
            size, size, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), Threads.named("worker"));
    workers.allowCoreThreadTimeOut(true);
  }

  public int size() {
    return size;
  }

  public int busy() {
    return owned.size();
  }

  /** Attempts of a dead past keep their workers for as long as they really run. */
  public synchronized int free() {
    return Math.max(0, size - owned.size() - disowned.size());
  }

  public Set<Long> ownedRunIds() {
    return new HashSet<>(owned.keySet());
  }

  public void own(Attempt attempt) {
    owned.put(attempt.claim().run().id(), attempt);
  }

  public void execute(Runnable work) {
    workers.execute(work);
  }

  public synchronized void ended(Attempt attempt, Outcome outcome) {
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

  public void stopAll(Outcome.Kind cause) {
    owned.values().forEach(attempt -> attempt.stop(cause));
  }

  /**
   * Gives up every attempt, after the node was declared dead.
   *
   * @param taken the outcomes that were taken and not settled
   */
  public synchronized void disownAll(List<Outcome> taken) {
    stopAll(Outcome.Kind.NODE_LOST);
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
}
