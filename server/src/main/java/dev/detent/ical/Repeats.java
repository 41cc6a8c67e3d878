package dev.detent.ical;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import net.fortuna.ical4j.model.Recur;

/** Expands the rules of one file's recurring events, over some years and within one budget. */
final class Repeats {
  static final int YEARS_EACH_WAY = 10;

  /** About a second's work. A yearly holiday takes about a hundred. */
  private static final long MOST_CANDIDATES = 200_000;

  private final LocalDate first;
  private final LocalDate last;
  private double candidates;

  Repeats(LocalDate today) {
    first = LocalDate.of(today.getYear() - YEARS_EACH_WAY, 1, 1);
    last = LocalDate.of(today.getYear() + YEARS_EACH_WAY, 12, 31);
  }

  /**
   * The dates on which the event starts.
   *
   * @param clock puts a time on the clock on which the event's start is written
   */
  List<LocalDate> dates(String text, LocalDateTime start, Function<Temporal, LocalDateTime> clock) {
    String upper = text.toUpperCase(Locale.ROOT);
    // The library would read a lunar rule as a Gregorian one.
    if (upper.matches(".*(RSCALE=(?!GREGORIAN)|BYHOUR|BYMINUTE|BYSECOND).*")) {
      throw new IllegalArgumentException("its RRULE may name only days of the Gregorian calendar");
    }
    Recur<Temporal> rule = new Recur<>(upper);
    LocalDate end = last;
    Temporal until = rule.getUntil();
    if (until != null) {
      LocalDateTime time =
          until instanceof LocalDate date ? date.atTime(LocalTime.MAX) : clock.apply(until);
      LocalDate day =
          time.toLocalDate().minusDays(time.toLocalTime().isBefore(start.toLocalTime()) ? 1 : 0);
      end = day.isBefore(last) ? day : last;
    }
    LocalDate seed = start.toLocalDate();
    // Only a count makes the library go through the years before the first.
    charge(
        rule,
        ChronoUnit.DAYS.between(rule.getCount() < 0 && seed.isBefore(first) ? first : seed, end));
    Stream<LocalDate> repeats =
        new Recur.Builder<>(rule)
            .until(null).build().getDates(seed, first, end).stream().map(LocalDate::from);
    return Stream.concat(Stream.of(seed).filter(day -> !day.isBefore(first)), repeats).toList();
  }

  /** The library's work cannot be stopped once begun, so its upper bound is checked beforehand. */
  private void charge(Recur<Temporal> rule, long days) {
    int daysPerPeriod =
        switch (rule.getFrequency()) {
          case DAILY -> 1;
          case WEEKLY -> 7;
          case MONTHLY -> 30;
          case YEARLY -> 365;
          case HOURLY, MINUTELY, SECONDLY ->
              throw new IllegalArgumentException("its RRULE may repeat daily at most");
        };
    List<List<?>> parts =
        List.of(
            rule.getMonthList(),
            rule.getWeekNoList(),
            rule.getYearDayList(),
            rule.getMonthDayList(),
            rule.getDayList());
    double periods = 1 + (double) Math.max(days, 0) / daysPerPeriod;
    if (rule.getCount() > 0 && daysPerPeriod <= 7 && parts.stream().allMatch(List::isEmpty)) {
      periods = Math.min(periods, rule.getCount());
    }
    int daysToPickFrom =
        rule.getMonthList().isEmpty() ? daysPerPeriod : Math.min(daysPerPeriod, 31);
    double perPeriod = rule.getDayList().isEmpty() ? 1 : Math.ceil(daysToPickFrom / 7.0);
    for (List<?> part : parts) {
      perPeriod *= Math.max(1, part.size());
    }
    candidates += periods * (perPeriod + rule.getSetPosList().size());
    if (candidates > MOST_CANDIDATES) {
      throw new IllegalArgumentException(
          "with it, the file's rules try over " + MOST_CANDIDATES + " dates");
    }
  }
}
