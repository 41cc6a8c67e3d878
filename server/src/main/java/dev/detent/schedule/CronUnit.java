package dev.detent.schedule;

import java.util.List;

/** What the fields of a cron count. */
enum CronUnit {
  SECOND("second", 0, 59),
  MINUTE("minute", 0, 59),
  HOUR("hour", 0, 23),
  DAY_OF_MONTH("day-of-month", 1, 31),
  MONTH("month", 1, 12),
  /** From Sunday. A dialect's own numbers are converted as they are read. */
  WEEKDAY("weekday", 0, 6),
  YEAR("year", 1970, 9999);

  private static final List<String> MONTHS =
      List.of(
          "JANUARY",
          "FEBRUARY",
          "MARCH",
          "APRIL",
          "MAY",
          "JUNE",
          "JULY",
          "AUGUST",
          "SEPTEMBER",
          "OCTOBER",
          "NOVEMBER",
          "DECEMBER");
  private static final List<String> WEEKDAYS =
      List.of("SUNDAY", "MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY");

  final String label;
  final int least;
  final int most;

  CronUnit(String label, int least, int most) {
    this.label = label;
    this.least = least;
    this.most = most;
  }

  int size() {
    return most - least + 1;
  }

  /** The names of the values, from the least. */
  List<String> names() {
    return switch (this) {
      case MONTH -> MONTHS;
      case WEEKDAY -> WEEKDAYS;
      default -> List.of();
    };
  }

  List<String> shortNames() {
    return names().stream().map(name -> name.substring(0, 3)).toList();
  }
}
