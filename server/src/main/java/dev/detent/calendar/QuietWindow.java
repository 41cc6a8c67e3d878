package dev.detent.calendar;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Fields;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** Times at which nothing fires, on working days too. */
public sealed interface QuietWindow {
  /** The clock's reading when the window ends, if the time is inside it. */
  Optional<LocalDateTime> endAround(OffsetDateTime time);

  /** The one reading at which it can begin on that time's day. */
  LocalDateTime startNear(OffsetDateTime time);

  void writeTo(ObjectNode window);

  /** The form of {@code from} tells the kind. */
  static QuietWindow read(Fields window) {
    String from = window.text("from").orElseThrow(window.missing("from")).strip();
    String to = window.text("to").orElseThrow(window.missing("to")).strip();
    if (!from.contains("-")) {
      return Daily.read(window.allowOnly("from", "to", "days"), from, to);
    }
    window.allowOnly("from", "to");
    if (from.contains(":")) {
      Once once =
          new Once(window.instant("from").orElseThrow(), window.instant("to").orElseThrow());
      if (!once.to.isAfter(once.from)) {
        throw Problem.takes(window.path("to"), "a time after from", Wording.quote(to));
      }
      return once;
    }
    Dates dates = new Dates(Days.date(window.path("from"), from), Days.date(window.path("to"), to));
    if (dates.last.isBefore(dates.first)) {
      throw Problem.takes(window.path("to"), "a date that is not before from", Wording.quote(to));
    }
    return dates;
  }

  /** Begins on each of its weekdays, and goes on past midnight if {@code to} is the earlier. */
  record Daily(LocalTime from, LocalTime to, Set<DayOfWeek> days) implements QuietWindow {
    private static Daily read(Fields window, String from, String to) {
      Daily daily =
          new Daily(
              time(window.path("from"), from),
              to.equals("24:00") ? LocalTime.MIDNIGHT : time(window.path("to"), to),
              Days.weekdays(window, "days", EnumSet.allOf(DayOfWeek.class)));
      if (daily.from.equals(daily.to)) {
        throw Problem.invalid(
            window.path("to"), "is the same time of day as from. For whole days, use weekend.");
      }
      if (daily.days.isEmpty()) {
        throw Problem.takes(window.path("days"), "one weekday or more", "none");
      }
      return daily;
    }

    private static LocalTime time(String field, String text) {
      try {
        return LocalTime.parse(text).truncatedTo(ChronoUnit.MILLIS);
      } catch (DateTimeParseException e) {
        throw Problem.takes(field, "a time of day such as 06:30", Wording.quote(text));
      }
    }

    @Override
    public Optional<LocalDateTime> endAround(OffsetDateTime time) {
      LocalDate began = time.toLocalDate().minusDays(time.toLocalTime().isBefore(from) ? 1 : 0);
      return Optional.of(began.plusDays(to.isBefore(from) ? 1 : 0).atTime(to))
          .filter(
              end -> time.toLocalDateTime().isBefore(end) && days.contains(began.getDayOfWeek()));
    }

    @Override
    public LocalDateTime startNear(OffsetDateTime time) {
      return time.toLocalDate().atTime(from);
    }

    @Override
    public void writeTo(ObjectNode window) {
      window.put("from", from.toString()).put("to", to.toString());
      if (days.size() < 7) {
        Days.write(window.putArray("days"), days);
      }
    }
  }

  /** Whole days, both ends included. */
  record Dates(LocalDate first, LocalDate last) implements QuietWindow {
    @Override
    public Optional<LocalDateTime> endAround(OffsetDateTime time) {
      return time.toLocalDate().isBefore(first) || time.toLocalDate().isAfter(last)
          ? Optional.empty()
          : Optional.of(last.plusDays(1).atStartOfDay());
    }

    @Override
    public LocalDateTime startNear(OffsetDateTime time) {
      return first.atStartOfDay();
    }

    @Override
    public void writeTo(ObjectNode window) {
      window.put("from", first.toString()).put("to", last.toString());
    }
  }

  /** The same stretch of real time in every zone. */
  record Once(Instant from, Instant to) implements QuietWindow {
    @Override
    public Optional<LocalDateTime> endAround(OffsetDateTime time) {
      return time.toInstant().isBefore(from) || !time.toInstant().isBefore(to)
          ? Optional.empty()
          : Optional.of(LocalDateTime.ofInstant(to, time.getOffset()));
    }

    @Override
    public LocalDateTime startNear(OffsetDateTime time) {
      return LocalDateTime.ofInstant(from, time.getOffset());
    }

    @Override
    public void writeTo(ObjectNode window) {
      window.put("from", from.toString()).put("to", to.toString());
    }
  }
}
