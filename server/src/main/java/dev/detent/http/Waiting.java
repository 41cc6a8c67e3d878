package dev.detent.http;

import dev.detent.run.RunWatcher;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Holds an answer back until runs have finished, without holding a thread. */
final class Waiting {
  private final RunWatcher watcher;
  private final Executor threads;

  Waiting(RunWatcher watcher, Executor threads) {
    this.watcher = watcher;
    this.threads = threads;
  }

  /** The answer is told whether all the runs finished within the limit. */
  void thenAnswer(Call call, List<Long> runIds, Duration limit, Consumer<Boolean> answer) {
    call.context()
        .future(() -> watcher.awaitFinished(runIds, limit).thenAcceptAsync(answer, threads));
  }
}
