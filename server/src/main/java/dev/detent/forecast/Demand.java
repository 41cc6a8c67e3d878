package dev.detent.forecast;

import java.time.Duration;
import java.util.Arrays;

/**
 * What the runs of one trigger ask of a pool.
 *
 * @param duration of one run
 * @param mostAtOnce how many of its runs can be under way together
 * @param width how many workers one run takes
 */
record Demand(Duration duration, Duration jitter, int mostAtOnce, int width) {
  static final long MINUTE = 60_000;

  /** Adds the workers that are busy in each minute, on average, given each minute's firings. */
  void addTo(double[] load, long[] firings) {
    double[] starts = new double[firings.length];
    Arrays.setAll(starts, minute -> firings[minute]);
    if (jitter.toMillis() > MINUTE) {
      double[] spread = lasting(starts, jitter);
      Arrays.setAll(starts, minute -> spread[minute] * MINUTE / jitter.toMillis());
    }
    double[] busy = lasting(starts, duration);
    for (int minute = 0; minute < load.length; minute++) {
      load[minute] += Math.min(busy[minute], mostAtOnce) * width;
    }
  }

  /** How many things go on in each minute, if they begin with their minute and last so long. */
  private static double[] lasting(double[] starts, Duration length) {
    long whole = length.toMillis() / MINUTE;
    double rest = (double) (length.toMillis() % MINUTE) / MINUTE;
    double[] going = new double[starts.length];
    double throughout = 0;
    for (int minute = 0; minute < starts.length; minute++) {
      double ending = minute >= whole ? starts[(int) (minute - whole)] : 0;
      throughout += starts[minute] - ending;
      going[minute] = throughout + ending * rest;
    }
    return going;
  }
}
