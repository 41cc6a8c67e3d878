package dev.detent.ical;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.fortuna.ical4j.model.TemporalAmountAdapter;

/**
 * The days that one event touches, by the clock on which it is written. Times in UTC say nothing of
 * that clock, and are read in the file's zone.
 */
final class Event {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd['T'HHmmss[X]]", Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);
  private static final Set<String> ZONES = ZoneId.getAvailableZoneIds();

  /** Both ends included. */
  record Span(LocalDate first, LocalDate last) {}

  private final Component event;
  private final ZoneId fileZone;
  private final Temporal written;
  private final ZoneId clock;
  private final LocalDateTime start;
  private final TemporalAmount length;

  Event(Component event, ZoneId fileZone) {
    Component.Property first =
        event.first("DTSTART").orElseThrow(() -> new IllegalArgumentException("it has no DTSTART"));
    this.event = event;
    this.fileZone = fileZone;
    written = parse(first.value());
    clock =
        written instanceof OffsetDateTime time ? time.getOffset() : zoneOf(first).orElse(fileZone);
    start = onClock(written);
    length =
        event
            .first("DTEND")
            .<TemporalAmount>map(end -> Duration.between(start, reading(end, end.value())))
            .or(() -> event.first("DURATION").map(duration -> amount(duration.value())))
            .orElse(Duration.ZERO);
  }

  static Optional<ZoneId> zone(String name) {
    return Optional.of(name).filter(ZONES::contains).map(ZoneId::of);
  }

  boolean isInUtc() {
    return written instanceof OffsetDateTime;
  }

  /** Such an event in UTC is a whole day somewhere else. */
  boolean lastsWholeDaysFromAnotherHour() {
    LocalDateTime end = start.plus(length).plusSeconds(1).truncatedTo(ChronoUnit.MINUTES);
    return end.isAfter(start)
        && end.toLocalTime().equals(start.toLocalTime())
        && !start.toLocalTime().equals(LocalTime.MIDNIGHT);
  }

  boolean isTimed() {
    return !(written instanceof LocalDate);
  }

  /** Takes the other events that stand in for single occurrences of this one. */
  List<Span> spans(Repeats repeats, List<Component> exceptions) {
    Set<LocalDate> leftOut = new HashSet<>();
    Stream.concat(
            event.all("EXDATE"), exceptions.stream().flatMap(each -> each.all("RECURRENCE-ID")))
        .forEach(
            property -> {
              if (property.parameters().containsKey("RANGE")) {
                throw new IllegalArgumentException("a change with RANGE is not supported");
              }
              values(property).forEach(text -> leftOut.add(reading(property, text).toLocalDate()));
            });
    if (event.first("EXRULE").isPresent()) {
      throw new IllegalArgumentException("EXRULE is not supported");
    }
    Map<LocalDateTime, TemporalAmount> occurrences = new HashMap<>();
    if (event.first("RRULE").isEmpty()) {
      occurrences.put(start, length);
    }
    event
        .all("RRULE")
        .flatMap(rule -> repeats.dates(rule.value(), start, this::onClock).stream())
        .forEach(date -> occurrences.put(date.atTime(start.toLocalTime()), length));
    event
        .all("RDATE")
        .forEach(
            property -> values(property).forEach(text -> addDate(occurrences, property, text)));
    return occurrences.entrySet().stream()
        .filter(each -> !leftOut.contains(each.getKey().toLocalDate()))
        .map(each -> span(each.getKey(), each.getKey().plus(each.getValue())))
        .toList();
  }

  /** Takes a time, or a period: its start, a slash, and its end or its length. */
  private void addDate(
      Map<LocalDateTime, TemporalAmount> occurrences, Component.Property property, String text) {
    String[] parts = text.split("/", 2);
    LocalDateTime from = reading(property, parts[0]);
    if (parts.length == 1) {
      occurrences.put(from, length);
    } else {
      occurrences.put(
          from,
          parts[1].contains("P")
              ? amount(parts[1])
              : Duration.between(from, reading(property, parts[1])));
    }
  }

  /** The end is not part of an event, so one that ends at midnight leaves that day alone. */
  private Span span(LocalDateTime from, LocalDateTime until) {
    if (until.isBefore(from) || until.getYear() > 9999 || from.getYear() < 1) {
      throw new IllegalArgumentException("it must end after it starts, within the years 1 to 9999");
    }
    return new Span(day(from), day(until.isAfter(from) ? until.minusSeconds(1) : from));
  }

  private LocalDate day(LocalDateTime time) {
    return isInUtc()
        ? time.atZone(clock).withZoneSameInstant(fileZone).toLocalDate()
        : time.toLocalDate();
  }

  private LocalDateTime reading(Component.Property property, String text) {
    Temporal time = parse(text);
    Optional<ZoneId> zone = zoneOf(property);
    return onClock(
        time instanceof LocalDateTime local && zone.isPresent() && !zone.get().equals(clock)
            ? local.atZone(zone.get()).toOffsetDateTime()
            : time);
  }

  /** An all-day event has no clock, so for it any time is taken as written. */
  private LocalDateTime onClock(Temporal time) {
    if (time instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    return time instanceof OffsetDateTime fixed && isTimed()
        ? fixed.atZoneSameInstant(clock).toLocalDateTime()
        : LocalDateTime.from(time);
  }

  private static Optional<ZoneId> zoneOf(Component.Property property) {
    return zone(property.parameters().getOrDefault("TZID", ""));
  }

  private static Stream<String> values(Component.Property property) {
    return Stream.of(property.value().split(",")).map(String::strip);
  }

  private static TemporalAmount amount(String text) {
    return TemporalAmountAdapter.parse(text).getDuration();
  }

  /** The library's own format would take 30 February for the 28th. */
  private static Temporal parse(String text) {
    return (Temporal)
        TIME.parseBest(text, OffsetDateTime::from, LocalDateTime::from, LocalDate::from);
  }
}
