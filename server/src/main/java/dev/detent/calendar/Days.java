package dev.detent.calendar;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.detent.json.Fields;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Dates and weekdays as users write them. */
public final class Days {
  private Days() {}

  /** Takes names in any letter case, in full or cut to three letters or more. */
  public static Set<DayOfWeek> weekdays(String field, List<String> names) {
    Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
    for (String name : names) {
      String start = name.strip().toUpperCase(Locale.ROOT);
      days.add(
          Stream.of(DayOfWeek.values())
              .filter(day -> start.length() >= 3 && day.name().startsWith(start))
              .findFirst()
              .orElseThrow(
                  () -> Problem.takes(field, "weekdays such as SAT and SUN", Wording.quote(name))));
    }
    return days;
  }

  static Set<DayOfWeek> weekdays(Fields owner, String name, Set<DayOfWeek> otherwise) {
    return owner.has(name) ? weekdays(owner.path(name), owner.texts(name, 7)) : otherwise;
  }

  static void write(ArrayNode list, Set<DayOfWeek> days) {
    days.stream().sorted().forEach(day -> list.add(day.name().substring(0, 3)));
  }

  static LocalDate date(String field, String text) {
    try {
      LocalDate date = LocalDate.parse(text.strip());
      if (date.getYear() < 0 || date.getYear() > 9999) {
        throw Problem.takes(field, "a date with a year of four digits", Wording.quote(text));
      }
      return date;
    } catch (DateTimeParseException e) {
      throw Problem.takes(field, "a date such as 2030-12-31", Wording.quote(text));
    }
  }
}
