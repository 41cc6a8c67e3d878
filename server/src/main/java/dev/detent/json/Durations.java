package dev.detent.json;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as users write them: {@code 250ms}, {@code 1h30m}, {@code 2d}, or ISO 8601. */
public final class Durations {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?:(\\d{1,9})d)?(?:(\\d{1,9})h)?(?:(\\d{1,9})m)?(?:(\\d{1,12})s)?(?:(\\d{1,15})ms)?");
  private static final List<String> UNITS = List.of("d", "h", "m", "s", "ms");
  private static final List<Long> UNIT_MILLIS =
      List.of(86_400_000L, 3_600_000L, 60_000L, 1_000L, 1L);

  /** Far enough for any use, and near enough that adding it to a time cannot overflow. */
  public static final Duration LONGEST = Duration.ofDays(36_500);

  private Durations() {}

  public static Duration parse(String field, String text, Duration least, Duration most) {
    Duration duration =
        parse(text)
            .orElseThrow(
                () ->
                    Problem.takes(
                        field, "a duration such as 250ms, 30s, 1h30m or 2d", Wording.quote(text)));
    if (duration.compareTo(least) < 0 || duration.compareTo(most) > 0) {
      throw Problem.takes(field, format(least) + " to " + format(most), Wording.quote(text));
    }
    return duration.truncatedTo(ChronoUnit.MILLIS);
  }

  private static Optional<Duration> parse(String text) {
    String compact = text.replace(" ", "");
    // Lower case only: 1M could as well mean a month.
    Matcher parts = PARTS.matcher(compact);
    if (!compact.isEmpty() && parts.matches()) {
      long millis = 0;
      for (int unit = 0; unit < UNITS.size(); unit++) {
        String amount = parts.group(unit + 1);
        millis += amount == null ? 0 : Long.parseLong(amount) * UNIT_MILLIS.get(unit);
      }
      return Optional.of(Duration.ofMillis(millis));
    }
    try {
      return Optional.of(Duration.parse(compact));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  public static String format(Duration duration) {
    StringBuilder text = new StringBuilder();
    long rest = duration.toMillis();
    for (int unit = 0; unit < UNITS.size(); unit++) {
      long size = UNIT_MILLIS.get(unit);
      if (rest >= size) {
        text.append(rest / size).append(UNITS.get(unit));
        rest %= size;
      }
    }
    return text.isEmpty() ? "0s" : text.toString();
  }
}
