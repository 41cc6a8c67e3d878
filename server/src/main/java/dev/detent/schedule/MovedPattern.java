package dev.detent.schedule;

import dev.detent.calendar.WorkCalendar;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Optional;

/**
 * A pattern whose days off give way to the next or the previous working day. Days that land on the
 * same day are one.
 */
record MovedPattern(ClockPattern written, WorkCalendar calendar, boolean forward)
    implements Readings {
  @Override
  public TimesOfDay times() {
    return written.times();
  }

  @Override
  public Optional<LocalDateTime> firstFrom(LocalDateTime from) {
    int passed = times().countBefore(from.toLocalTime());
    return firstDateFrom(from.toLocalDate().plusDays(passed < times().count() ? 0 : 1))
        .map(day -> day.atTime(times().get(day.equals(from.toLocalDate()) ? passed : 0)));
  }

  @Override
  public long count(LocalDateTime from, LocalDateTime until) {
    long count = 0;
    Optional<LocalDateTime> first = firstFrom(from).filter(until::isAfter);
    while (first.isPresent()) {
      LocalDate day = first.get().toLocalDate();
      count +=
          day.equals(until.toLocalDate())
              ? times().countBefore(until.toLocalTime())
              : times().count();
      count -= times().countBefore(first.get().toLocalTime());
      first = firstFrom(day.plusDays(1).atStartOfDay()).filter(until::isAfter);
    }
    return count;
  }

  /** The first written day that lands on the given day or later. */
  Optional<LocalDate> firstSourceFrom(LocalDate from) {
    Optional<LocalDate> earliest =
        forward
            ? calendar
                .workingDayUpTo(from.minusDays(1))
                .map(day -> day.plusDays(1))
                .or(() -> Optional.of(LocalDate.EPOCH))
            : calendar.workingDayFrom(from);
    return earliest.flatMap(written::firstDateFrom);
  }

  Optional<LocalDate> landing(LocalDate source) {
    return forward ? calendar.workingDayFrom(source) : calendar.workingDayUpTo(source);
  }

  private Optional<LocalDate> firstDateFrom(LocalDate from) {
    return firstSourceFrom(from).flatMap(this::landing);
  }
}
