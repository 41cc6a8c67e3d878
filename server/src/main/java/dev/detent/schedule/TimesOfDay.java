package dev.detent.schedule;

import java.time.LocalTime;

/** The times of day at which a cron fires. In each number, bit n stands for the value n. */
record TimesOfDay(long hours, long minutes, long seconds) {
  boolean coversEveryHour() {
    return Long.bitCount(hours) == 24;
  }

  int count() {
    return Long.bitCount(hours) * Long.bitCount(minutes) * Long.bitCount(seconds);
  }

  /** How many come strictly before a time. */
  int countBefore(LocalTime time) {
    int perMinute = Long.bitCount(seconds);
    int count = below(hours, time.getHour()) * Long.bitCount(minutes) * perMinute;
    if (has(hours, time.getHour())) {
      count += below(minutes, time.getMinute()) * perMinute;
      if (has(minutes, time.getMinute())) {
        count += below(seconds, time.getSecond());
      }
    }
    return count;
  }

  /** The time that has {@code index} others before it. */
  LocalTime get(int index) {
    int perMinute = Long.bitCount(seconds);
    int perHour = Long.bitCount(minutes) * perMinute;
    return LocalTime.of(
        nth(hours, index / perHour),
        nth(minutes, index % perHour / perMinute),
        nth(seconds, index % perMinute));
  }

  private static boolean has(long bits, int value) {
    return (bits & (1L << value)) != 0;
  }

  private static int below(long bits, int value) {
    return Long.bitCount(bits & ((1L << value) - 1));
  }

  private static int nth(long bits, int index) {
    long rest = bits;
    for (int dropped = 0; dropped < index; dropped++) {
      rest &= rest - 1;
    }
    return Long.numberOfTrailingZeros(rest);
  }
}
