package dev.detent.schedule;

import dev.detent.json.Durations;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A cron as it was typed, cut into words.
 *
 * @param path the field that a refusal names
 * @param zone from a {@code CRON_TZ=} or {@code TZ=} prefix, which is not among the words
 */
record CronText(String path, Optional<ZoneId> zone, List<String> words) {
  private static final int LONGEST = 1_000;
  // Unicode spaces too: a cron copied from a web page often holds no-break ones.
  private static final Pattern WORD = Pattern.compile("\\S+", Pattern.UNICODE_CHARACTER_CLASS);
  private static final Pattern PREFIX = Pattern.compile("(?i)(?:CRON_)?TZ=(.*)");

  static CronText of(String path, String text) {
    if (text.length() > LONGEST) {
      throw Problem.takes(path, "up to " + LONGEST + " characters", text.length());
    }
    List<String> words = WORD.matcher(text).results().map(MatchResult::group).toList();
    Matcher prefix = PREFIX.matcher(words.isEmpty() ? "" : words.get(0));
    if (prefix.matches()) {
      ZoneId zone = Zones.parse(path, prefix.group(1));
      return new CronText(path, Optional.of(zone), words.subList(1, words.size()));
    }
    return new CronText(path, Optional.empty(), words);
  }

  /** Without the prefix, and with single spaces. */
  String expression() {
    return String.join(" ", words);
  }

  boolean isMacro() {
    return !words.isEmpty() && words.get(0).startsWith("@");
  }

  /** Present for {@code @every 5m}. */
  Optional<Duration> interval() {
    if (!isMacro() || !words.get(0).equalsIgnoreCase("@every")) {
      return Optional.empty();
    }
    String duration = String.join(" ", words.subList(1, words.size()));
    return Optional.of(Durations.parse(path, duration, FixedRate.SHORTEST, Durations.LONGEST));
  }

  /** A refusal that quotes the cron and goes on with the complaint. */
  Problem refusal(String complaint) {
    return Problem.invalid(path, Wording.quote(expression()) + " " + complaint);
  }
}
