package dev.detent.loop;

import dev.detent.problem.Problem;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;

/** Logs a recurring duty's failures once a minute at most, and its recovery. For one thread. */
public final class FailureLog {
  private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final Logger log;
  private final String duty;
  private int failures;
  private long loggedAt;

  public FailureLog(Logger log, String duty) {
    this.log = log;
    this.duty = duty;
  }

  public void failed(Throwable failure) {
    if (failures++ > 0 && System.nanoTime() - loggedAt < QUIET_NANOS) {
      return;
    }
    loggedAt = System.nanoTime();
    if (failure instanceof Problem problem) {
      log.warn("{} failed and will be tried again: {}", duty, problem.detail());
    } else {
      log.error("{} failed and will be tried again", duty, failure);
    }
  }

  public void succeeded() {
    if (failures > 0) {
      log.info("{} works again after {} failures", duty, failures);
      failures = 0;
    }
  }
}
