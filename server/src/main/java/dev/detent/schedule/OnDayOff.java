package dev.detent.schedule;

/** What becomes of a cron's times on a day that its calendar takes off. */
enum OnDayOff {
  SKIP,
  NEXT,
  PREVIOUS
}
