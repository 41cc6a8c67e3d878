package dev.detent.cluster;

import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;

/** The database's clock, carried forward between readings without the node's own wall clock. */
public final class ClusterClock implements InstantSource {
  private record Reading(long millis, long nanoTime) {}

  private volatile Reading latest;

  public ClusterClock(long databaseMillis) {
    latest = new Reading(databaseMillis, System.nanoTime());
  }

  /**
   * Takes a time that the database has just given. It was read a moment ago, so this clock may lag
   * but never runs ahead. A slow answer does not set it back; a database whose clock was reset
   * does.
   */
  public void observe(long databaseMillis, long askedAtNanoTime) {
    long nanoTime = System.nanoTime();
    long roundTrip = TimeUnit.NANOSECONDS.toMillis(nanoTime - askedAtNanoTime) + 1;
    long lead = millis() - databaseMillis;
    if (lead < 0 || lead > roundTrip) {
      latest = new Reading(databaseMillis, nanoTime);
    }
  }

  @Override
  public long millis() {
    Reading reading = latest;
    return reading.millis + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - reading.nanoTime);
  }

  @Override
  public Instant instant() {
    return Instant.ofEpochMilli(millis());
  }
}
