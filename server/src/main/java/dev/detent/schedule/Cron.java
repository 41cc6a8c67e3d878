package dev.detent.schedule;

import static java.time.temporal.ChronoUnit.SECONDS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Words;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Optional;

/**
 * A clock pattern in a zone. One that covers all 24 hours follows real time: it fires whenever the
 * clock shows a reading that fits. Any other fires once at the end of a gap for the readings that
 * the gap removed, and only in the first pass of repeated ones.
 */
record Cron(String expression, CronDialect dialect, Readings pattern, ZoneId zone)
    implements Recurrence {
  /** Earlier than the first reading of 1970 in any zone. */
  private static final Instant BEFORE_ALL = Instant.parse("1969-12-30T00:00:00Z");

  @Override
  public Optional<Instant> next(Instant anchor, Instant after) {
    return next(after.isBefore(BEFORE_ALL) ? BEFORE_ALL : after.truncatedTo(SECONDS));
  }

  @Override
  public long count(Instant anchor, Instant from, Instant until) {
    return count(roundedUp(from), roundedUp(until));
  }

  Cron with(Readings other) {
    return new Cron(expression, dialect, other, zone);
  }

  @Override
  public void writeTo(ObjectNode trigger) {
    trigger.put("cron", expression).put("dialect", Words.of(dialect));
  }

  private Optional<Instant> next(Instant after) {
    ZoneRules rules = zone.getRules();
    ZoneOffset offset = rules.getOffset(after);
    LocalDateTime now = LocalDateTime.ofInstant(after, offset);
    ZoneOffsetTransition repeat = rules.getTransition(now);
    if (repeat == null) {
      return firstPassFrom(now.plusSeconds(1));
    }
    LocalDateTime end = repeat.getDateTimeBefore();
    boolean inFirstPass = after.isBefore(repeat.getInstant());
    Optional<Instant> next = Optional.empty();
    if (inFirstPass || followsRealTime()) {
      next = within(now.plusSeconds(1), end, offset);
    }
    if (inFirstPass && followsRealTime()) {
      next = next.or(() -> within(repeat.getDateTimeAfter(), end, repeat.getOffsetAfter()));
    }
    return next.or(() -> firstPassFrom(end));
  }

  private Optional<Instant> within(LocalDateTime from, LocalDateTime until, ZoneOffset offset) {
    return pattern.firstFrom(from).filter(until::isAfter).map(time -> time.toInstant(offset));
  }

  private Optional<Instant> firstPassFrom(LocalDateTime from) {
    return pattern
        .firstFrom(from)
        .flatMap(
            time -> {
              ZoneOffsetTransition change = zone.getRules().getTransition(time);
              if (change == null || change.isOverlap()) {
                return Optional.of(time.atZone(zone).toInstant());
              }
              return followsRealTime()
                  ? firstPassFrom(change.getDateTimeAfter())
                  : Optional.of(change.getInstant());
            });
  }

  /** The firings from one whole second up to but not including another, an offset at a time. */
  private long count(Instant from, Instant until) {
    ZoneRules rules = zone.getRules();
    long count = 0;
    Instant start = from;
    while (start.isBefore(until)) {
      ZoneOffsetTransition coming = rules.nextTransition(start);
      Instant end =
          coming == null || coming.getInstant().isAfter(until) ? until : coming.getInstant();
      count += countAtOneOffset(start, end);
      start = end;
    }
    return count;
  }

  private long countAtOneOffset(Instant start, Instant end) {
    ZoneOffset offset = zone.getRules().getOffset(start);
    LocalDateTime from = LocalDateTime.ofInstant(start, offset);
    LocalDateTime until = LocalDateTime.ofInstant(end, offset);
    ZoneOffsetTransition change = zone.getRules().previousTransition(start.plusSeconds(1));
    if (change == null || followsRealTime()) {
      return pattern.count(from, until);
    }
    if (change.isOverlap() && from.isBefore(change.getDateTimeBefore())) {
      return pattern.count(change.getDateTimeBefore(), until);
    }
    if (change.isGap() && start.equals(change.getInstant())) {
      // The removed readings and the first real one share one firing.
      LocalDateTime second = from.plusSeconds(1);
      return Math.min(1, pattern.count(change.getDateTimeBefore(), second))
          + pattern.count(second, until);
    }
    return pattern.count(from, until);
  }

  private static Instant roundedUp(Instant time) {
    return time.plusMillis(999).truncatedTo(SECONDS);
  }

  private boolean followsRealTime() {
    return pattern.times().coversEveryHour();
  }
}
