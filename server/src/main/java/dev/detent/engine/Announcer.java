package dev.detent.engine;

import static java.util.Objects.requireNonNull;

import dev.detent.cluster.Lane;
import dev.detent.cluster.Node;
import dev.detent.execution.Workers;
import dev.detent.json.Words;
import dev.detent.queue.Changes;
import dev.detent.run.RunState;
import dev.detent.run.RunWatcher;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;

/** Tells waiting callers and the metrics what has been committed. */
final class Announcer {
  private final RunWatcher watcher;
  private final Map<RunState, Counter> finishedRuns = new EnumMap<>(RunState.class);
  private final Timer visits;
  private final Workers workers;
  private final MultiGauge sizes;
  private final MultiGauge busy;
  private List<String> pools = List.of();

  Announcer(RunWatcher watcher, MeterRegistry metrics, Workers workers) {
    this.watcher = watcher;
    for (RunState state : RunState.values()) {
      if (state.isFinished()) {
        finishedRuns.put(
            state,
            Counter.builder("detent.runs.finished")
                .description("Runs that this node finished")
                .tag("state", Words.of(state))
                .register(metrics));
      }
    }
    this.visits =
        Timer.builder("detent.visit")
            .description("Visits to the cluster's lock, with the wait for it")
            .register(metrics);
    this.workers = workers;
    this.sizes = MultiGauge.builder("detent.workers").register(metrics);
    this.busy = MultiGauge.builder("detent.workers.busy").register(metrics);
    follow(List.of(Lane.DEFAULT_POOL));
  }

  /** Keeps a pair of gauges for each pool. */
  void follow(List<String> names) {
    if (!names.equals(pools)) {
      pools = names;
      sizes.register(rows(Node.PoolUse::workers));
      busy.register(rows(Node.PoolUse::busyWorkers));
    }
  }

  void visited(long nanos) {
    visits.record(nanos, TimeUnit.NANOSECONDS);
  }

  void committed(Changes changes) {
    changes
        .finished()
        .values()
        .forEach(state -> requireNonNull(finishedRuns.get(state)).increment());
    watcher.finished(changes.finished().keySet());
  }

  private List<MultiGauge.Row<?>> rows(ToIntFunction<Node.PoolUse> figure) {
    List<MultiGauge.Row<?>> rows = new ArrayList<>();
    for (String name : pools) {
      rows.add(
          MultiGauge.Row.of(
              Tags.of("pool", name),
              workers,
              all ->
                  all.pools().stream()
                      .filter(pool -> pool.name().equals(name))
                      .mapToInt(figure)
                      .sum()));
    }
    return rows;
  }
}
