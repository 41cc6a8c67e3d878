package dev.detent.builtin;

import dev.detent.json.Durations;
import dev.detent.loop.Threads;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Breaks off an exchange that takes too long as a whole, however its bytes trickle. */
final class Deadline {
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, Threads.named("deadline"));

  static {
    TIMER.setRemoveOnCancelPolicy(true);
  }

  private final Runnable breakOff;
  private Future<?> pending = CompletableFuture.completedFuture(null);
  private volatile @Nullable String missed;

  Deadline(Runnable breakOff) {
    this.breakOff = breakOff;
  }

  /** Replaces the last one. */
  void set(Duration limit, String lack) {
    clear();
    pending =
        TIMER.schedule(
            () -> {
              missed = lack + " within " + Durations.format(limit);
              breakOff.run();
            },
            limit.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  void clear() {
    pending.cancel(false);
  }

  /** An exchange that was broken off knows only that its socket is closed. */
  IOException explain(Exception fault) {
    return missed != null
        ? new SocketTimeoutException(missed)
        : fault instanceof IOException known ? known : new IOException(fault);
  }
}
