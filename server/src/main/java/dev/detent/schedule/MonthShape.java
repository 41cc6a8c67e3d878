package dev.detent.schedule;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/** All that a day field can ask of a month. Weekdays count from Sunday, which is 0. */
record MonthShape(int length, int firstWeekday) {
  /** Each stands at its {@link #index}. */
  static final List<MonthShape> ALL =
      IntStream.range(0, 4 * 7)
          .mapToObj(index -> new MonthShape(28 + index / 7, index % 7))
          .toList();

  private static final long WEEKLY = 1L | 1L << 7 | 1L << 14 | 1L << 21 | 1L << 28;

  static MonthShape of(int year, int month) {
    LocalDate first = LocalDate.of(year, month, 1);
    return new MonthShape(first.lengthOfMonth(), first.getDayOfWeek().getValue() % 7);
  }

  int index() {
    return (length - 28) * 7 + firstWeekday;
  }

  /** The bits of the days that the month has. */
  long allDays() {
    return (1L << (length + 1)) - 2;
  }

  /** The bit of one day, or none if the month lacks it. */
  long day(int day) {
    return day >= 1 && day <= length ? 1L << day : 0;
  }

  long each(int weekday) {
    return (WEEKLY << first(weekday)) & allDays();
  }

  long nth(int weekday, int nth) {
    return day(first(weekday) + 7 * (nth - 1));
  }

  long last(int weekday) {
    return Long.highestOneBit(each(weekday));
  }

  /** The Monday to Friday nearest to a day, never in another month. */
  long nearestWorkday(int day) {
    if (day(day) == 0) {
      return 0;
    }
    return switch ((firstWeekday + day - 1) % 7) {
      case 6 -> day(day == 1 ? day + 2 : day - 1);
      case 0 -> day(day == length ? day - 2 : day + 1);
      default -> day(day);
    };
  }

  private int first(int weekday) {
    return 1 + Math.floorMod(weekday - firstWeekday, 7);
  }
}
