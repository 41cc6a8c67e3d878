package dev.detent.ical;

import static java.util.Objects.requireNonNullElse;

import dev.detent.calendar.WorkCalendar;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The days of one iCalendar file, and how each was read. */
public final class Import {
  /** One day, and the titles of the events that touch it. */
  public record Day(LocalDate date, Titles.Meaning read, Set<String> titles) {
    private Day and(Day other) {
      titles.addAll(other.titles);
      return read.compareTo(other.read) <= 0 ? this : new Day(date, other.read, titles);
    }
  }

  private final Map<LocalDate, Day> days = new TreeMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Titles titles;
  private final Optional<ZoneId> zone;
  private final Repeats repeats;
  private long marks;

  private Import(Titles titles, Optional<ZoneId> zone, LocalDate today) {
    this.titles = titles;
    this.zone = zone;
    this.repeats = new Repeats(today);
  }

  /** Takes the zone in which to read times in UTC. Without one, the file may name it. */
  public static Import of(byte[] file, Titles titles, Optional<ZoneId> zone, LocalDate today) {
    List<Component> components = Component.allIn(file);
    List<Component> events =
        components.stream().filter(each -> each.name().equals("VEVENT")).toList();
    if (events.isEmpty()) {
      throw Problem.invalid("The iCalendar file has no event");
    }
    Optional<ZoneId> named =
        components.stream()
            .flatMap(each -> Event.zone(each.value("X-WR-TIMEZONE")).stream())
            .findFirst();
    Import result = new Import(titles, zone.or(() -> named), today);
    Map<String, List<Component>> exceptions =
        events.stream()
            .filter(Import::isException)
            .collect(Collectors.groupingBy(event -> event.value("UID")));
    Set<String> seen = new HashSet<>();
    for (Component event : events) {
      String title = event.title();
      seen.add(title);
      try {
        List<Component> own = isException(event) ? null : exceptions.remove(event.value("UID"));
        result.add(event, title, requireNonNullElse(own, List.of()));
      } catch (RuntimeException e) {
        // The library refuses a malformed value with any unchecked exception.
        throw Problem.invalid(
            "The event %s on %s cannot be read: %s"
                .formatted(
                    Wording.quote(title),
                    Wording.quote(event.value("DTSTART")),
                    Wording.brief(String.valueOf(e.getMessage()))));
      }
    }
    titles
        .unusedBy(seen)
        .forEach(word -> result.warnings.add("No title has " + Wording.quote(word) + " in it."));
    return result;
  }

  public List<Day> days() {
    return List.copyOf(days.values());
  }

  public NavigableSet<LocalDate> dates(Titles.Meaning meaning) {
    return days.values().stream()
        .filter(day -> day.read == meaning)
        .map(Day::date)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  private void add(Component component, String title, List<Component> exceptions) {
    Event event = new Event(component, zone.orElse(ZoneOffset.UTC));
    Titles.Meaning meaning = titles.meaning(title, component);
    if (meaning != Titles.Meaning.IGNORED && event.isInUtc() && zone.isEmpty()) {
      if (event.lastsWholeDaysFromAnotherHour()) {
        throw new IllegalArgumentException(
            "it is a whole day in a zone that the file does not name. Give that zone as the query parameter zone.");
      }
      warnings.add(
          "The file has times in UTC and names no zone. If its days are those of another zone, give that as zone.");
    }
    if (meaning == Titles.Meaning.OFF && event.isTimed()) {
      warnings.add("Events with a time of day take off the whole of each day that they touch.");
    }
    String shown = Wording.brief(title);
    for (Event.Span span : event.spans(repeats, exceptions)) {
      marks += ChronoUnit.DAYS.between(span.first(), span.last()) + 1;
      if (marks > WorkCalendar.MOST_DATES) {
        throw new IllegalArgumentException(
            "with it, the file's events take over " + WorkCalendar.MOST_DATES + " days");
      }
      span.first()
          .datesUntil(span.last().plusDays(1))
          .forEach(
              date ->
                  days.merge(
                      date, new Day(date, meaning, new LinkedHashSet<>(List.of(shown))), Day::and));
    }
  }

  private static boolean isException(Component event) {
    return event.first("RECURRENCE-ID").isPresent();
  }
}
