package dev.detent.engine;

import static java.util.Objects.requireNonNull;

import dev.detent.execution.Pool;
import dev.detent.json.Words;
import dev.detent.queue.Changes;
import dev.detent.run.RunState;
import dev.detent.run.RunWatcher;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Tells waiting callers and the metrics what has been committed. */
final class Announcer {
  private final RunWatcher watcher;
  private final Map<RunState, Counter> finishedRuns = new EnumMap<>(RunState.class);
  private final Timer visits;

  Announcer(RunWatcher watcher, MeterRegistry metrics, Pool pool) {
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
    Gauge.builder("detent.workers", pool::size).tag("pool", "default").register(metrics);
    Gauge.builder("detent.workers.busy", pool::busy).tag("pool", "default").register(metrics);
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
}
