package dev.detent.execution;

import dev.detent.job.FailureHandling;
import dev.detent.loop.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The hold that other threads have on an attempt's code: they time it, stop it, and see it stuck.
 */
final class AttemptControl {
  private static final Duration STUCK_AFTER = Duration.ofSeconds(5);
  private static final int STACK_FRAMES = 100;
  private static final Executor STOPPERS = Executors.newCachedThreadPool(Threads.named("stop"));

  private final FailureHandling limits;
  private final List<Runnable> stopActions = new ArrayList<>(0);
  private @Nullable Thread worker;
  private volatile @Nullable Stop stop;
  private volatile long heartbeatAt;
  private long begunAt;
  private long stoppedAt;
  private boolean begun;
  private boolean ended;
  private boolean tidyingUp;

  AttemptControl(FailureHandling limits) {
    this.limits = limits;
  }

  /** Called on the worker. False if the attempt was stopped before it began. */
  synchronized boolean begin() {
    worker = Thread.currentThread();
    begunAt = System.nanoTime();
    heartbeatAt = begunAt;
    begun = stop == null;
    return begun;
  }

  /** Returns why it was stopped, if it was, and leaves the thread clean for the next attempt. */
  synchronized @Nullable Stop end() {
    ended = true;
    worker = null;
    Thread.interrupted();
    return stop;
  }

  /**
   * The code has ended, and only its JVM is left. A stop now hurries that, and changes no outcome.
   */
  synchronized void tidyUp() {
    ended = true;
    tidyingUp = true;
  }

  synchronized boolean hasBegun() {
    return begun;
  }

  /**
   * Whatever the code then returns, the attempt ends as this says, since it may have cut its work
   * short. The first stop counts, and none once the code has ended.
   */
  synchronized void stop(Stop why) {
    if (tidyingUp) {
      tidyingUp = false;
      STOPPERS.execute(this::interrupt);
    }
    if (stop != null || ended) {
      return;
    }
    stop = why;
    stoppedAt = System.nanoTime();
    stopActions.forEach(STOPPERS::execute);
    if (worker != null) {
      // Not on the caller's thread: an interrupt closes the job's channels, which can block.
      STOPPERS.execute(this::interrupt);
    }
  }

  synchronized void onStop(Runnable action) {
    if (stop == null) {
      stopActions.add(action);
    } else {
      STOPPERS.execute(action);
    }
  }

  @Nullable Stop stopped() {
    return stop;
  }

  void heartbeat() {
    heartbeatAt = System.nanoTime();
  }

  synchronized void stopIfOverdue() {
    if (worker != null) {
      limits
          .timeout()
          .filter(limit -> isOlder(begunAt, limit))
          .ifPresent(limit -> stop(Stop.timeout(limit)));
      limits
          .heartbeatTimeout()
          .filter(limit -> isOlder(heartbeatAt, limit))
          .ifPresent(limit -> stop(Stop.silence(limit)));
    }
  }

  /** Where the code is, if it goes on long after it was told to stop. */
  synchronized Optional<String> stackIfStuck() {
    if (worker == null || stop == null || !isOlder(stoppedAt, STUCK_AFTER)) {
      return Optional.empty();
    }
    return Optional.of(
        Arrays.stream(worker.getStackTrace())
            .limit(STACK_FRAMES)
            .map(frame -> "\tat " + frame + "\n")
            .collect(Collectors.joining()));
  }

  private synchronized void interrupt() {
    if (worker != null) {
      worker.interrupt();
    }
  }

  private static boolean isOlder(long nanoTime, Duration age) {
    return System.nanoTime() - nanoTime >= age.toNanos();
  }
}
