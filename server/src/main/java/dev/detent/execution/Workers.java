package dev.detent.execution;

import static java.util.Objects.requireNonNull;

import dev.detent.cluster.Lane;
import dev.detent.cluster.Layout;
import dev.detent.cluster.Load;
import dev.detent.cluster.Node;
import dev.detent.loop.Threads;
import dev.detent.run.Outcome;
import dev.detent.run.Progress;
import dev.detent.run.Slots;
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
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A node's workers, in all its pools, and the attempts that it owns. An attempt keeps its worker's
 * place from its claim until its outcome is settled, so nothing is ever claimed ahead of a free
 * worker.
 */
public final class Workers implements AutoCloseable {
  /** Each stuck attempt is made up for by one more worker, up to this many in a pool. */
  private static final int MOST_SPARE_THREADS = 1_000;

  private final int usualSize;
  private final PoolSizes poolSizes;
  private final ThreadFactory threads = Threads.named("worker");
  private final LongSupplier unloadedJars;
  private final Map<Long, Attempt> owned = new ConcurrentHashMap<>();
  private final Queue<Outcome> ended = new ConcurrentLinkedQueue<>();

  /** Attempts from before the node was declared dead. They keep a worker while they really run. */
  private final Set<Attempt> disowned = ConcurrentHashMap.newKeySet();

  private final Map<Attempt, StuckAttempt> stuck = new ConcurrentHashMap<>();

  private volatile Map<String, Integer> sizes;
  private volatile ThreadPoolExecutor executor;
  private long unloadedAtRenewal;

  public Workers(int size, LongSupplier unloadedJars) {
    this.unloadedJars = unloadedJars;
    this.usualSize = size;
    this.poolSizes = new PoolSizes(size, System::nanoTime);
    this.sizes = Map.of(Lane.DEFAULT_POOL, size);
    this.executor = newExecutor();
  }

  public int busy() {
    return owned.size();
  }

  public List<Node.PoolUse> pools() {
    Map<String, Integer> busy = byPool(owned.values());
    return sizes.entrySet().stream()
        .map(
            pool ->
                new Node.PoolUse(
                    pool.getKey(), pool.getValue(), busy.getOrDefault(pool.getKey(), 0)))
        .toList();
  }

  /** Gives the pools the sizes that their settings, their backlogs and the load call for. */
  public void resize(Layout layout, Predicate<String> hasRunsDue, Load load) {
    sizes = poolSizes.follow(layout, byPool(owned.values()), hasRunsDue, load);
  }

  /**
   * How many attempts can start in each pool once the outcomes are settled.
   *
   * @param restraint by how much to divide the pools' sizes
   */
  public Map<String, Integer> free(List<Outcome> beingSettled, int restraint) {
    Map<Long, Attempt> staying = new HashMap<>(owned);
    beingSettled.forEach(outcome -> staying.remove(outcome.runId()));
    Map<String, Integer> busy = byPool(staying.values());
    Map<String, Integer> lingering = byPool(disowned);
    Map<String, Integer> spare = byPool(stuck.keySet());
    Map<String, Integer> free = new HashMap<>();
    sizes.forEach(
        (pool, size) ->
            free.put(
                pool,
                Math.max(
                    0,
                    Math.max(1, size / restraint)
                        + Math.min(spare.getOrDefault(pool, 0), MOST_SPARE_THREADS)
                        - busy.getOrDefault(pool, 0)
                        - lingering.getOrDefault(pool, 0))));
    return free;
  }

  public Map<Long, Slots> ownedRuns() {
    Map<Long, Slots> runs = new HashMap<>();
    owned.forEach((runId, attempt) -> runs.put(runId, attempt.claim().slots()));
    return runs;
  }

  public Set<Progress> progress() {
    return owned.values().stream()
        .flatMap(attempt -> attempt.reportedProgress().stream())
        .collect(Collectors.toSet());
  }

  /** The pools share the threads, of which there is always one for each attempt. */
  public void own(List<Attempt> attempts) {
    attempts.forEach(attempt -> owned.put(attempt.claim().run().id(), attempt));
    renewThreadsAfterUnloading();
    int needed = Math.max(usualSize, owned.size() + disowned.size());
    if (needed > executor.getCorePoolSize() || needed * 2 <= executor.getCorePoolSize()) {
      executor.setCorePoolSize(needed);
    }
  }

  public void execute(Runnable work) {
    executor.execute(work);
  }

  public synchronized void ended(Attempt attempt, Outcome outcome) {
    stuck.remove(attempt);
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
    executor.shutdown();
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
            });
  }

  private static Map<String, Integer> byPool(Collection<Attempt> attempts) {
    Map<String, Integer> counts = new HashMap<>();
    attempts.forEach(attempt -> counts.merge(attempt.claim().job().lane().pool(), 1, Integer::sum));
    return counts;
  }

  /** What a JAR has left in a worker's thread locals would keep its classes for ever. */
  private void renewThreadsAfterUnloading() {
    long unloaded = unloadedJars.getAsLong();
    if (unloaded != unloadedAtRenewal) {
      unloadedAtRenewal = unloaded;
      executor.shutdown();
      executor = newExecutor();
    }
  }

  private ThreadPoolExecutor newExecutor() {
    ThreadPoolExecutor fresh =
        new ThreadPoolExecutor(
            usualSize,
            Integer.MAX_VALUE,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            threads);
    fresh.allowCoreThreadTimeOut(true);
    return fresh;
  }
}
