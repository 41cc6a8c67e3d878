package dev.detent.schedule;

/** Whose rules a cron follows. */
enum CronDialect {
  UNIX(0),
  QUARTZ(1),
  SPRING(0);

  private final int sunday;

  CronDialect(int sunday) {
    this.sunday = sunday;
  }

  /** The lowest weekday number. The highest is 7 in every dialect. */
  int sunday() {
    return sunday;
  }

  boolean takesFieldCount(int count) {
    return switch (this) {
      case UNIX -> count == 5;
      case QUARTZ -> count == 6 || count == 7;
      case SPRING -> count == 6;
    };
  }
}
