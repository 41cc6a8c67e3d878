package dev.detent.json;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;

/** RFC 3339 instants, kept to the millisecond. */
public final class Instants {
  public static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999Z");

  private Instants() {}

  public static Instant parse(String field, String text) {
    Instant instant;
    try {
      instant = OffsetDateTime.parse(text.strip().replaceFirst("^(.{10}) ", "$1T")).toInstant();
    } catch (DateTimeParseException e) {
      throw Problem.takes(
          field,
          "a date and time with its offset, such as 2030-01-31T02:30:00Z or"
              + " 2030-01-31T02:30:00+01:00",
          Wording.quote(text));
    }
    if (instant.isBefore(Instant.EPOCH) || instant.isAfter(LATEST)) {
      throw Problem.takes(field, "a time in the years 1970 to 9999", Wording.quote(text));
    }
    return instant.truncatedTo(ChronoUnit.MILLIS);
  }
}
