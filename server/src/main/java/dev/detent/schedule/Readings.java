package dev.detent.schedule;

import java.time.LocalDateTime;
import java.util.Optional;

/** The readings of a wall clock at which a cron fires: the same times on each of some days. */
sealed interface Readings permits ClockPattern, MovedPattern {
  TimesOfDay times();

  /** The first at or after a whole second. */
  Optional<LocalDateTime> firstFrom(LocalDateTime from);

  /** How many there are from one whole second up to but not including another. */
  long count(LocalDateTime from, LocalDateTime until);
}
