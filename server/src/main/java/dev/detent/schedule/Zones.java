package dev.detent.schedule;

import dev.detent.json.Durations;
import dev.detent.json.Fields;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Time zones as users name them. */
public final class Zones {
  private static final ZoneId UTC = ZoneId.of("UTC");

  private Zones() {}

  /** A trigger's zone, from its {@code zone} field and from the prefix of its cron. */
  static ZoneId read(Fields trigger, Optional<ZoneId> prefix, Consumer<String> warn) {
    Optional<ZoneId> field = trigger.text("zone").map(name -> parse(trigger.path("zone"), name));
    if (prefix.isPresent() && field.isPresent() && !prefix.equals(field)) {
      // Every stored trigger shows a zone, so UTC is there without anyone having chosen it.
      if (!field.get().equals(UTC)) {
        throw Problem.invalid(
            trigger.path("zone"),
            "is %s, but the cron's prefix names %s. Remove one of them."
                .formatted(field.get(), prefix.get()));
      }
      warn.accept("The cron's prefix changes the zone from UTC to " + prefix.get() + ".");
    }
    ZoneId zone = prefix.or(() -> field).orElse(UTC);
    if (zone.getId().startsWith("Etc/GMT") && !zone.normalized().equals(UTC.normalized())) {
      warn.accept(
          "The zone %s is UTC%s: these names have the opposite sign."
              .formatted(zone, zone.getRules().getOffset(Instant.EPOCH)));
    }
    return zone;
  }

  public static ZoneId parse(String path, String name) {
    try {
      return ZoneId.of(name.strip());
    } catch (DateTimeException e) {
      throw Problem.invalid(
          path,
          "takes a time zone such as Europe/Zurich or UTC, but got %s.%s"
              .formatted(Wording.quote(name), suggestion(name.strip())));
    }
  }

  static Optional<String> driftWarning(ZoneId zone, Duration interval) {
    boolean wholeDays = interval.equals(Duration.ofDays(interval.toDays()));
    if (!wholeDays || zone.getRules().getTransitionRules().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        ("every: %s counts elapsed time, so its time of day in %s moves when the clocks change."
                + " A cron keeps the time of day.")
            .formatted(Durations.format(interval), zone));
  }

  private static String suggestion(String name) {
    if (name.matches("[A-Z]{1,3}T")) {
      return " An abbreviation can mean several zones, so name a city.";
    }
    Set<String> known = new TreeSet<>(ZoneId.getAvailableZoneIds());
    String city =
        "/" + name.substring(name.lastIndexOf('/') + 1).replace(' ', '_').toLowerCase(Locale.ROOT);
    var sameCity = known.stream().filter(id -> id.toLowerCase(Locale.ROOT).endsWith(city)).toList();
    return Wording.didYouMean(name, sameCity.isEmpty() ? known : sameCity);
  }
}
