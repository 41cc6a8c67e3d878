package dev.detent.schedule;

import static org.apache.commons.lang3.ObjectUtils.max;
import static org.apache.commons.lang3.ObjectUtils.min;

import dev.detent.calendar.WorkCalendar;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The times of a trigger, within its bounds and under its calendar, in whole milliseconds.
 *
 * <p>The {@code anchor} is where {@code every} and {@code delay} count from: they first fire one
 * interval later. For {@code every}, a {@code start} overrules it.
 */
public final class Timetable {
  /** A trigger that meets this many excluded stretches in a row has no time: 27 years of days. */
  private static final int MOST_EXCLUSIONS = 10_000;

  private final Recurrence recurrence;
  private final ZoneId zone;
  private final Bounds bounds;
  private final @Nullable WorkCalendar calendar;

  Timetable(Recurrence recurrence, ZoneId zone, Bounds bounds, @Nullable WorkCalendar calendar) {
    this.recurrence = recurrence;
    this.zone = zone;
    this.bounds = bounds;
    this.calendar = calendar;
  }

  /** The first firing strictly after a time, if there is one by the end of the year 9999. */
  public Optional<Instant> next(Instant anchor, Instant after) {
    Instant origin = origin(anchor);
    Instant passed = after.isBefore(bounds.first()) ? bounds.first().minusMillis(1) : after;
    for (int met = 0; met < MOST_EXCLUSIONS && passed.isBefore(bounds.last()); met++) {
      Optional<Instant> next =
          recurrence.next(origin, passed).filter(time -> !time.isAfter(bounds.last()));
      if (next.isEmpty() || calendar == null) {
        return next;
      }
      WorkCalendar.Spell spell = calendar.spellAt(next.get(), zone);
      if (spell.open()) {
        return next;
      }
      passed = spell.until().minusMillis(1);
    }
    return Optional.empty();
  }

  /** The firings after a time. Those of a {@code delay} are as if its runs took no time. */
  public Stream<Instant> after(Instant anchor, Instant after) {
    return Stream.iterate(
            next(anchor, after),
            Optional::isPresent,
            last -> next(isDelay() ? last.orElseThrow() : anchor, last.orElseThrow()))
        .map(Optional::orElseThrow);
  }

  /** The firings from a time on, as if the trigger had been there all along. */
  public Stream<Instant> inHindsight(Instant anchor, Instant from) {
    Instant before = from.minusMillis(1);
    return after(
        recurrence instanceof FixedRate rate ? rate.inPhase(anchor, before) : anchor, before);
  }

  /**
   * How many firings there are from one time up to but not including another. The cost does not
   * depend on that number, and under a calendar it grows with the days.
   */
  public long count(Instant anchor, Instant from, Instant until) {
    Instant start = max(from, bounds.first());
    Instant end = min(until, bounds.last().plusMillis(1));
    long count = 0;
    while (start.isBefore(end)) {
      WorkCalendar.Spell spell =
          calendar == null ? new WorkCalendar.Spell(true, end) : calendar.spellAt(start, zone);
      count += spell.open() ? recurrence.count(origin(anchor), start, min(end, spell.until())) : 0;
      start = spell.until();
    }
    return isDelay() ? Math.min(count, 1) : count;
  }

  /** The firings from {@code first}, which is one, up to and including {@code through}. */
  public Stretch between(Instant anchor, Instant first, Instant through) {
    if (first.isAfter(through)) {
      throw new IllegalArgumentException(first + " is after " + through);
    }
    Instant end = min(through, bounds.last());
    long later = isDelay() ? 0 : count(anchor, first.plusMillis(1), end.plusMillis(1));
    return new Stretch(1 + later, firing(anchor, first, end, later));
  }

  /**
   * The firing that comes so many after {@code first}, and is known to come by {@code through}. It
   * halves the range, so the rules for clock changes and calendars need no second, backward form.
   */
  public Instant firing(Instant anchor, Instant first, Instant through, long later) {
    Instant passed = first;
    Instant end = through;
    for (long left = later; left > 0; ) {
      if (left == 1) {
        return next(anchor, passed).orElseThrow();
      }
      Instant middle = Instant.ofEpochMilli((passed.toEpochMilli() + end.toEpochMilli()) / 2);
      long count = count(anchor, passed.plusMillis(1), middle.plusMillis(1));
      if (count < left) {
        left -= count;
        passed = middle;
      } else {
        end = middle;
      }
    }
    return first;
  }

  /** Whether the calendar is why there is no firing after a time. */
  public boolean excludesAllAfter(Instant anchor, Instant after) {
    MovedPattern moved = movedPattern();
    Recurrence written =
        moved != null && recurrence instanceof Cron cron ? cron.with(moved.written()) : recurrence;
    return calendar != null
        && next(anchor, after).isEmpty()
        && new Timetable(written, zone, bounds, null).next(anchor, after).isPresent();
  }

  /**
   * The time after which to go on, now that the calendar or its use is not that of {@code old}. An
   * edit can move a firing across the present, and it must neither come twice nor be lost.
   *
   * @param pending the firing that the trigger was waiting for
   */
  public Instant resumption(Timetable old, Instant anchor, Instant pending, Instant now) {
    Instant passed = min(now, pending.minusMillis(1));
    if ((old.movedPattern() == null && movedPattern() == null)
        || old.bounds.first().isAfter(max(now, bounds.first()))) {
      return passed;
    }
    MovedPattern was = old.landings();
    MovedPattern moved = landings();
    Instant first =
        old.recurrence
            .next(anchor, passed)
            .filter(time -> old.movedPattern() == null && !old.firesAt(anchor, time))
            .orElse(pending);
    LocalDateTime reading = LocalDateTime.ofInstant(first, zone);
    LocalDate source = was.firstSourceFrom(reading.toLocalDate()).orElse(reading.toLocalDate());
    Optional<LocalDateTime> landed =
        moved.landing(source).map(day -> day.atTime(reading.toLocalTime()));
    Optional<LocalDateTime> following =
        moved
            .written()
            .firstDateFrom(source.plusDays(1))
            .flatMap(moved::landing)
            .map(day -> day.atTime(moved.times().get(0)));
    Optional<Instant> noLongerQuiet =
        next(anchor, passed)
            .filter(
                time ->
                    old.recurrence.count(anchor, time, time.plusMillis(1)) > 0
                        && !old.firesAt(anchor, time));
    return Stream.concat(
            Stream.of(landed, following).flatMap(Optional::stream).map(this::firstShowing),
            noLongerQuiet.stream())
        .min(Comparator.naturalOrder())
        // Where it lands on a firing that has been, that one stood for both.
        .filter(time -> time.isAfter(passed) || !old.firesAt(anchor, time))
        .map(time -> time.minusMillis(1))
        .orElse(passed);
  }

  /** For a {@code delay}, the rate that it keeps with such runs. Any other is as it was. */
  public Timetable withRunsOf(Duration duration) {
    return recurrence instanceof FixedDelay fixed
        ? new Timetable(
            new FixedRate(fixed.delay().plus(duration)),
            zone,
            new Bounds(null, bounds.end()),
            calendar)
        : this;
  }

  /** An anchor that gives the same firings from the given one on, and is the same for all crons. */
  public Instant anchorBefore(Instant firing) {
    return recurrence instanceof FixedRate rate ? firing.minus(rate.interval()) : Instant.EPOCH;
  }

  private boolean isDelay() {
    return recurrence instanceof FixedDelay;
  }

  private boolean firesAt(Instant anchor, Instant time) {
    return count(anchor, time, time.plusMillis(1)) > 0;
  }

  /** For a reading that a gap removed, a time before the gap's end, at which the reading fires. */
  private Instant firstShowing(LocalDateTime reading) {
    return reading.toInstant(
        Optional.ofNullable(zone.getRules().getTransition(reading))
            .filter(change -> change.isGap())
            .map(change -> change.getOffsetAfter())
            .orElseGet(() -> zone.getRules().getOffset(reading)));
  }

  private @Nullable MovedPattern movedPattern() {
    return recurrence instanceof Cron cron && cron.pattern() instanceof MovedPattern moved
        ? moved
        : null;
  }

  /** Where the days of a cron land, even if that is on themselves. */
  private MovedPattern landings() {
    Readings pattern = ((Cron) recurrence).pattern();
    return pattern instanceof MovedPattern moved
        ? moved
        : new MovedPattern((ClockPattern) pattern, WorkCalendar.EVERY_DAY, true);
  }

  private Instant origin(Instant anchor) {
    return bounds.start() != null && recurrence instanceof FixedRate rate
        ? bounds.first().minus(rate.interval())
        : anchor;
  }
}
