package dev.detent.schedule;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Durations;
import dev.detent.json.Fields;
import dev.detent.json.Instants;
import dev.detent.json.Json;
import dev.detent.json.Words;
import dev.detent.problem.Problem;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a trigger that says when it fires. Immutable. */
public final class Timing {
  public static final List<String> FIELDS = List.of("cron", "dialect", "every", "at", "zone");

  private final Recurrence recurrence;
  private final ZoneId zone;
  private final List<String> warnings;

  private Timing(Recurrence recurrence, ZoneId zone, List<String> warnings) {
    this.recurrence = recurrence;
    this.zone = zone;
    this.warnings = List.copyOf(warnings);
  }

  /**
   * Reads {@link #FIELDS} and leaves other fields alone. Stored triggers are read again with this,
   * so it accepts one whose times have all passed.
   */
  public static Timing read(Fields trigger) {
    requireOneKind(trigger);
    Optional<CronDialect> dialect = trigger.word("dialect", CronDialect.class);
    Optional<CronText> cron =
        trigger.text("cron").map(text -> CronText.of(trigger.path("cron"), text));
    List<String> warnings = new ArrayList<>();
    ZoneId zone = Zones.read(trigger, cron.flatMap(CronText::zone), warnings::add);

    Optional<Duration> interval =
        cron.flatMap(CronText::interval)
            .or(() -> trigger.duration("every", FixedRate.SHORTEST, Durations.LONGEST));
    Recurrence recurrence;
    if (interval.isPresent()) {
      recurrence = new FixedRate(interval.get());
      Zones.driftWarning(zone, interval.get()).ifPresent(warnings::add);
    } else if (cron.isPresent()) {
      CronFields fields = CronFields.of(cron.get(), dialect);
      recurrence = new Cron(cron.get().expression(), fields.dialect(), fields.pattern(), zone);
      warnings.addAll(CronWarnings.about(fields));
    } else {
      recurrence = new Once(trigger.instant("at").orElseThrow());
    }
    return new Timing(recurrence, zone, warnings);
  }

  private static void requireOneKind(Fields trigger) {
    List<String> given = Stream.of("cron", "every", "at").filter(trigger::has).toList();
    if (given.isEmpty()) {
      throw Problem.invalid(
          trigger.path("cron"), "is missing. A trigger takes one of cron, every and at.");
    }
    if (given.size() > 1) {
      throw Problem.invalid(
          trigger.path(given.get(1)),
          "cannot stand beside "
              + given.get(0)
              + ". A trigger takes one of cron, every and at, and a job can have several triggers.");
    }
  }

  /** Writes the canonical form, which {@link #read} turns into an equal timing. */
  public void writeTo(ObjectNode trigger) {
    recurrence.writeTo(trigger);
    trigger.put("zone", zone.getId());
  }

  /**
   * The first firing strictly after a time, if there is one by the end of the year 9999.
   *
   * @param anchor where {@code every} counts from: it first fires one interval later
   */
  public Optional<Instant> next(Instant anchor, Instant after) {
    if (!after.isBefore(Instants.LATEST)) {
      return Optional.empty();
    }
    return recurrence.next(anchor, after).filter(time -> !time.isAfter(Instants.LATEST));
  }

  /**
   * The firings from {@code first}, which is one, up to and including {@code through}. The cost
   * does not depend on how many there are.
   */
  public Stretch between(Instant anchor, Instant first, Instant through) {
    if (first.isAfter(through)) {
      throw new IllegalArgumentException(first + " is after " + through);
    }
    return recurrence.between(
        anchor, first, through.isAfter(Instants.LATEST) ? Instants.LATEST : through);
  }

  /** {@code unix}, {@code quartz} or {@code spring}; null unless this is a cron. */
  public @Nullable String dialect() {
    return recurrence instanceof Cron cron ? Words.of(cron.dialect()) : null;
  }

  /** Likely mistakes, as whole sentences. */
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Timing that
        && recurrence.equals(that.recurrence)
        && zone.equals(that.zone);
  }

  @Override
  public int hashCode() {
    return Objects.hash(recurrence, zone);
  }

  @Override
  public String toString() {
    ObjectNode trigger = Json.object();
    writeTo(trigger);
    return trigger.toString();
  }
}
