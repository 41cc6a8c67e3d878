package dev.detent.run;

import static java.util.Objects.requireNonNullElse;

import dev.detent.loop.Loop;
import dev.detent.sql.Bulk;
import dev.detent.sql.Database;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Tells callers when runs finish. One query serves all who wait, whichever node has their runs. */
public final class RunWatcher implements AutoCloseable {
  private static final int IDS_PER_QUERY = 1_000;

  private final Database database;
  private final Map<Long, Set<Watch>> watches = new ConcurrentHashMap<>();
  private final Loop loop;

  private static final class Watch {
    final Set<Long> unfinished = ConcurrentHashMap.newKeySet();
    final CompletableFuture<Boolean> result = new CompletableFuture<>();
  }

  public RunWatcher(Database database) {
    this.database = database;
    this.loop = new Loop("run-watcher", Duration.ofMillis(100), this::poll).start();
  }

  /**
   * Gives whether all the runs finished in time. It may complete on the engine's thread, so what
   * follows must move to another.
   */
  public CompletableFuture<Boolean> awaitFinished(List<Long> ids, Duration limit) {
    Watch watch = new Watch();
    watch.unfinished.addAll(ids);
    for (long id : ids) {
      watches.merge(id, Set.of(watch), RunWatcher::union);
    }
    // One of them may have finished before it was watched.
    loop.wake();
    return watch
        .result
        .completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS)
        .whenComplete((finished, failure) -> watch.unfinished.forEach(id -> forget(id, watch)));
  }

  /** Takes runs whose end is committed. */
  public void finished(Collection<Long> ids) {
    if (watches.isEmpty()) {
      return;
    }
    for (long id : ids) {
      for (Watch watch : requireNonNullElse(watches.remove(id), Set.<Watch>of())) {
        watch.unfinished.remove(id);
        if (watch.unfinished.isEmpty()) {
          watch.result.complete(true);
        }
      }
    }
  }

  @Override
  public void close() {
    loop.close();
    watches.values().forEach(waiting -> waiting.forEach(watch -> watch.result.complete(false)));
  }

  private void poll() {
    for (List<Long> ids : Bulk.batches(List.copyOf(watches.keySet()), IDS_PER_QUERY)) {
      Set<Long> unfinished = database.read(handle -> RunRows.unfinishedAmong(handle, ids));
      finished(ids.stream().filter(id -> !unfinished.contains(id)).toList());
    }
  }

  private void forget(long id, Watch watch) {
    watches.computeIfPresent(
        id,
        (unused, waiting) -> {
          Set<Watch> rest = new HashSet<>(waiting);
          rest.remove(watch);
          return rest.isEmpty() ? null : rest;
        });
  }

  private static Set<Watch> union(Set<Watch> some, Set<Watch> others) {
    Set<Watch> all = new HashSet<>(some);
    all.addAll(others);
    return all;
  }
}
