package dev.detent.schedule;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * The readings of a wall clock that fit a cron. It knows nothing of zones.
 *
 * @param daysByShape as {@link CronDays#byShape} gives them
 */
record ClockPattern(TimesOfDay times, List<Long> daysByShape, BitSet months, BitSet years)
    implements Readings {
  @Override
  public Optional<LocalDateTime> firstFrom(LocalDateTime from) {
    LocalDate date = from.toLocalDate();
    int passed = times.countBefore(from.toLocalTime());
    if (passed < times.count() && fits(date)) {
      return Optional.of(date.atTime(times.get(passed)));
    }
    return firstDateFrom(date.plusDays(1)).map(day -> day.atTime(times.get(0)));
  }

  @Override
  public long count(LocalDateTime from, LocalDateTime until) {
    if (!from.isBefore(until)) {
      return 0;
    }
    long days = 0;
    LocalDate lastMonth = until.toLocalDate().withDayOfMonth(1);
    for (LocalDate month = from.toLocalDate().withDayOfMonth(1);
        month.isBefore(lastMonth);
        month = month.plusMonths(1)) {
      days += Long.bitCount(days(month.getYear(), month.getMonthValue()));
    }
    return days * times.count() - earlierInMonth(from) + earlierInMonth(until);
  }

  private long earlierInMonth(LocalDateTime time) {
    long earlierDays =
        days(time.getYear(), time.getMonthValue()) & ((1L << time.getDayOfMonth()) - 1);
    long today = fits(time.toLocalDate()) ? times.countBefore(time.toLocalTime()) : 0;
    return (long) Long.bitCount(earlierDays) * times.count() + today;
  }

  Optional<LocalDate> firstDateFrom(LocalDate from) {
    for (int year = years.nextSetBit(from.getYear());
        year >= 0;
        year = years.nextSetBit(year + 1)) {
      boolean sameYear = year == from.getYear();
      for (int month = sameYear ? from.getMonthValue() : 1; month <= 12; month++) {
        long days = days(year, month);
        if (sameYear && month == from.getMonthValue()) {
          days &= -1L << from.getDayOfMonth();
        }
        if (days != 0) {
          return Optional.of(LocalDate.of(year, month, Long.numberOfTrailingZeros(days)));
        }
      }
    }
    return Optional.empty();
  }

  private boolean fits(LocalDate date) {
    return (days(date.getYear(), date.getMonthValue()) & (1L << date.getDayOfMonth())) != 0;
  }

  private long days(int year, int month) {
    return years.get(year) && months.get(month)
        ? daysByShape.get(MonthShape.of(year, month).index())
        : 0;
  }
}
