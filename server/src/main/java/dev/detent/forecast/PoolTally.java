package dev.detent.forecast;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/** Adds up one pool's triggers, minute by minute. */
final class PoolTally {
  private static final int MOST_TRIGGERS_SHOWN = 1_000;

  private final long[] firings;
  private final double[] load;
  private final List<Forecast.Trigger> triggers = new ArrayList<>();

  PoolTally(int minutes) {
    firings = new long[minutes];
    load = new double[minutes];
  }

  void add(long[] more, Demand demand) {
    Arrays.setAll(firings, minute -> firings[minute] + more[minute]);
    demand.addTo(load, more);
  }

  void show(Forecast.Trigger trigger) {
    triggers.add(trigger);
  }

  Forecast.Pool total(String name, int workers, Instant from) {
    List<Forecast.Minute> minutes = new ArrayList<>();
    for (int minute = 0; minute < load.length; minute++) {
      double rounded = Math.round(load[minute] * 1_000) / 1_000.0;
      if (firings[minute] > 0 || rounded > 0) {
        boolean exceeded = rounded > workers || workers == 0;
        minutes.add(
            new Forecast.Minute(
                from.plus(minute, ChronoUnit.MINUTES), firings[minute], rounded, exceeded));
      }
    }
    return new Forecast.Pool(
        name,
        workers,
        LongStream.of(firings).sum(),
        minutes.stream().anyMatch(Forecast.Minute::exceeded),
        minutes,
        triggers.stream()
            .sorted(
                Comparator.comparingDouble(Forecast.Trigger::work)
                    .reversed()
                    .thenComparing(Forecast.Trigger::nextAt)
                    .thenComparing(Forecast.Trigger::job))
            .limit(MOST_TRIGGERS_SHOWN)
            .toList());
  }
}
