package dev.detent.engine;

import java.time.Duration;

/** When the scheduler's thread last finished a turn, and last finished one well. */
final class Pulse {
  private volatile long turnedAt = System.nanoTime();
  private volatile long succeededAt = System.nanoTime();
  private volatile boolean well;

  void succeeded() {
    turnedAt = System.nanoTime();
    succeededAt = turnedAt;
    well = true;
  }

  void failed() {
    turnedAt = System.nanoTime();
    well = false;
  }

  boolean isWell() {
    return well;
  }

  boolean turnedWithin(Duration period) {
    return System.nanoTime() - turnedAt < period.toNanos();
  }

  boolean succeededWithin(Duration period) {
    return System.nanoTime() - succeededAt < period.toNanos();
  }
}
