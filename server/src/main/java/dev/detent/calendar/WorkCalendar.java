package dev.detent.calendar;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Working days and quiet windows. It has no zone: each trigger reads it by its own clock.
 *
 * @param work working days that the weekend would otherwise take
 * @param through how far its lists are complete, if that is later than their last date
 */
public record WorkCalendar(
    Set<DayOfWeek> weekend,
    NavigableSet<LocalDate> off,
    NavigableSet<LocalDate> work,
    List<QuietWindow> quiet,
    @Nullable LocalDate through) {
  public static final Set<DayOfWeek> USUAL_WEEKEND = Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);

  public static final WorkCalendar EVERY_DAY =
      new WorkCalendar(
          Set.of(),
          Collections.emptyNavigableSet(),
          Collections.emptyNavigableSet(),
          List.of(),
          null);

  /** How long before its last date a calendar asks for more. */
  public static final int NOTICE_DAYS = 30;

  public static final int MOST_DATES = 30_000;
  private static final int MOST_WINDOWS = 100;

  /**
   * Those after the fifth are only shown, and are let through so that an answer can be sent back.
   */
  private static final List<String> FIELDS =
      List.of(
          "weekend",
          "off",
          "work",
          "quiet",
          "through",
          "name",
          "lastDate",
          "usedBy",
          "warnings",
          "changes",
          "days");

  /** From some time up to {@code until}, all times are allowed, or none is. */
  public record Spell(boolean open, Instant until) {}

  public static WorkCalendar read(Fields fields) {
    fields.allowOnly(FIELDS);
    NavigableSet<LocalDate> off = dates(fields, "off");
    NavigableSet<LocalDate> work = dates(fields, "work");
    for (LocalDate date : work) {
      if (off.contains(date)) {
        throw Problem.takes(fields.path("work"), "dates that are not in off", date);
      }
    }
    return new WorkCalendar(
        Days.weekdays(fields, "weekend", USUAL_WEEKEND),
        off,
        work,
        fields.objects("quiet", MOST_WINDOWS).stream().map(QuietWindow::read).toList(),
        fields.text("through").map(text -> Days.date(fields.path("through"), text)).orElse(null));
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object();
    Days.write(json.putArray("weekend"), weekend);
    off.stream().map(LocalDate::toString).forEach(json.putArray("off")::add);
    work.stream().map(LocalDate::toString).forEach(json.putArray("work")::add);
    ArrayNode windows = json.putArray("quiet");
    quiet.forEach(window -> window.writeTo(windows.addObject()));
    return through == null ? json : json.put("through", through.toString());
  }

  public boolean isWorking(LocalDate date) {
    return weekend.contains(date.getDayOfWeek()) ? work.contains(date) : !off.contains(date);
  }

  public Optional<LocalDate> workingDayFrom(LocalDate date) {
    return weekend.size() == 7 ? Optional.ofNullable(work.ceiling(date)) : walk(date, 1);
  }

  public Optional<LocalDate> workingDayUpTo(LocalDate date) {
    return weekend.size() == 7 ? Optional.ofNullable(work.floor(date)) : walk(date, -1);
  }

  /** After it, only the weekend tells working days from others. Empty if it lists no date. */
  public Optional<LocalDate> lastDate() {
    return Stream.of(off.floor(LocalDate.MAX), work.floor(LocalDate.MAX), through)
        .filter(Objects::nonNull)
        .max(Comparator.naturalOrder());
  }

  /** What to tell people when the last date is near or past. */
  public static String runningOut(String name, LocalDate lastDate) {
    return ("The calendar %s lists no date after %s, and from then on knows only its weekend."
            + " Add the later days off, or set through to the date up to which it is complete.")
        .formatted(Wording.quote(name), lastDate);
  }

  /** It ends at a change of the clocks at the latest, so the readings within it only ever rise. */
  public Spell spellAt(Instant instant, ZoneId zone) {
    OffsetDateTime time = OffsetDateTime.ofInstant(instant, zone);
    LocalDateTime reading = time.toLocalDateTime();
    boolean open = isWorking(time.toLocalDate());
    LocalDateTime until = time.toLocalDate().plusDays(1).atStartOfDay();
    for (int index = 0; open && index < quiet.size(); index++) {
      Optional<LocalDateTime> end = quiet.get(index).endAround(time);
      LocalDateTime start = quiet.get(index).startNear(time);
      if (end.isPresent()) {
        open = false;
        until = end.get();
      } else if (start.isAfter(reading) && start.isBefore(until)) {
        until = start;
      }
    }
    Instant end = until.toInstant(time.getOffset());
    ZoneOffsetTransition change = zone.getRules().nextTransition(instant);
    return new Spell(
        open, change != null && change.getInstant().isBefore(end) ? change.getInstant() : end);
  }

  private Optional<LocalDate> walk(LocalDate from, int step) {
    return Stream.iterate(from, day -> day.plusDays(step)).filter(this::isWorking).findFirst();
  }

  private static NavigableSet<LocalDate> dates(Fields fields, String name) {
    List<String> texts = fields.texts(name, MOST_DATES);
    return IntStream.range(0, texts.size())
        .mapToObj(index -> Days.date(fields.path(name) + "[" + index + "]", texts.get(index)))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
