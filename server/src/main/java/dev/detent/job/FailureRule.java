package dev.detent.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Durations;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.json.Words;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a job does about one kind of failure.
 *
 * @param retries does not count the first attempt
 * @param exceptions the names, whole or simple, of the types that are of this kind
 */
public record FailureRule(int retries, Duration delay, List<String> exceptions) {
  private static final int MOST_EXCEPTIONS = 100;
  private static final Pattern TYPE_NAME =
      Pattern.compile("\\p{javaJavaIdentifierStart}[\\p{javaJavaIdentifierPart}.]{0,499}");

  static FailureRule usual(FailureKind kind) {
    return switch (kind) {
      case TRANSIENT -> new FailureRule(3, Duration.ZERO, List.of());
      case SYSTEM -> new FailureRule(3, Duration.ofMinutes(5), List.of());
      case BUSINESS -> new FailureRule(0, Duration.ZERO, List.of());
    };
  }

  /**
   * Reads the field {@code failures}, which has a rule for each kind that departs from the usual.
   */
  static Map<FailureKind, FailureRule> readAll(Fields failures) {
    failures.allowOnly(Arrays.stream(FailureKind.values()).map(Words::of).toList());
    Map<FailureKind, FailureRule> rules = new EnumMap<>(FailureKind.class);
    Set<String> classed = new HashSet<>();
    for (FailureKind kind : FailureKind.values()) {
      failures
          .object(Words.of(kind))
          .ifPresent(fields -> rules.put(kind, read(fields, usual(kind), classed)));
    }
    return rules;
  }

  private static FailureRule read(Fields fields, FailureRule usual, Set<String> classed) {
    fields.allowOnly("retries", "delay", "exceptions");
    List<String> exceptions =
        fields.texts("exceptions", MOST_EXCEPTIONS).stream().map(String::strip).distinct().toList();
    for (String name : exceptions) {
      if (!TYPE_NAME.matcher(name).matches()) {
        throw Problem.takes(
            fields.path("exceptions"),
            "names of types, such as java.io.IOException",
            Wording.quote(name));
      }
      if (!classed.add(name)) {
        throw Problem.takes(
            fields.path("exceptions"), "types that no other kind lists", Wording.quote(name));
      }
    }
    return new FailureRule(
        fields.integer("retries", 0, RetryPolicy.MOST_ATTEMPTS).orElse(usual.retries),
        fields.duration("delay", Duration.ZERO, RetryPolicy.LONGEST_DELAY).orElse(usual.delay),
        exceptions);
  }

  public boolean lists(Class<?> type) {
    return !exceptions.isEmpty()
        && (exceptions.contains(type.getName())
            || exceptions.contains(type.getName().replace('$', '.'))
            || exceptions.contains(type.getSimpleName()));
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object().put("retries", retries).put("delay", Durations.format(delay));
    exceptions.forEach(name -> json.withArrayProperty("exceptions").add(name));
    return json;
  }
}
