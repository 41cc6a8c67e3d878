package dev.detent.forecast;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The firings of some hours, by pool. */
public record Forecast(Instant from, Instant to, List<Pool> pools) {
  /**
   * Its numbers are for all namespaces, since they share its workers.
   *
   * @param minutes those that have a firing or a load
   * @param triggers those of the caller's namespace, the ones with the most work first
   */
  public record Pool(
      String name,
      int workers,
      long firings,
      boolean exceeded,
      List<Minute> minutes,
      List<Trigger> triggers) {}

  /** Its load is the mean number of workers that its runs would keep busy. */
  public record Minute(Instant at, long firings, double load, boolean exceeded) {}

  /** Its duration is null until a run of it has succeeded. */
  public record Trigger(
      String job, String trigger, Instant nextAt, long firings, @Nullable Long durationMillis) {
    double work() {
      return (double) firings * requireNonNullElse(durationMillis, 0L);
    }
  }
}
