package dev.detent.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Durations;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.nio.file.FileSystems;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;

/**
 * The handler {@code file-watch}: waits for files.
 *
 * @param minAge for how long a file must have been left alone
 * @param maxAge how long before the run's scheduled time a file may have last changed
 */
public record FileWatchDefinition(
    String directory,
    String pattern,
    Duration minAge,
    Optional<Duration> maxAge,
    Duration waitFor,
    Duration pollEvery)
    implements HandlerDefinition {

  private static final Duration LONGEST = Duration.ofDays(365);
  private static final int LONGEST_PATTERN = 255;

  static FileWatchDefinition read(Fields fields) {
    HandlerFields.allowOnly(
        fields,
        List.of("directory", "pattern", "minAge", "maxAge", "wait", "pollEvery"),
        List.of());
    return new FileWatchDefinition(
        HandlerFields.line(fields, "directory").orElseThrow(fields.missing("directory")),
        readPattern(fields),
        fields.duration("minAge", Duration.ZERO, LONGEST).orElse(Duration.ofSeconds(5)),
        fields.duration("maxAge", Duration.ZERO, LONGEST),
        fields.duration("wait", Duration.ZERO, LONGEST).orElse(Duration.ofHours(1)),
        fields
            .duration("pollEvery", Duration.ofMillis(100), Duration.ofHours(1))
            .orElse(Duration.ofSeconds(1)));
  }

  @Override
  public ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("type", "file-watch")
            .put("directory", directory)
            .put("pattern", pattern)
            .put("minAge", Durations.format(minAge));
    maxAge.ifPresent(age -> json.put("maxAge", Durations.format(age)));
    return json.put("wait", Durations.format(waitFor))
        .put("pollEvery", Durations.format(pollEvery));
  }

  private static String readPattern(Fields fields) {
    String pattern = HandlerFields.line(fields, "pattern").orElse("*");
    if (pattern.length() > LONGEST_PATTERN || pattern.contains("/") || !isGlob(pattern)) {
      throw Problem.takes(
          fields.path("pattern"),
          "a file's name or a glob such as *.csv, without a slash",
          Wording.quote(pattern));
    }
    return pattern;
  }

  private static boolean isGlob(String pattern) {
    try {
      FileSystems.getDefault().getPathMatcher("glob:" + pattern);
      return true;
    } catch (PatternSyntaxException e) {
      return false;
    }
  }
}
