package dev.detent.params;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks params against what {@link ParamsSchema} wrote. Unlike a general validator it takes what
 * the record will take: {@code "12"} for a number, and null for a key that is not required.
 */
public final class ParamsCheck {
  public static final ParamsCheck OF_FINAL_VALUES = new ParamsCheck(text -> false);

  private final Predicate<String> judgedLater;

  /**
   * @param judgedLater which texts stand for a value that is not known yet
   */
  public ParamsCheck(Predicate<String> judgedLater) {
    this.judgedLater = judgedLater;
  }

  /** Throws a problem that names the first field at fault. */
  public void check(String field, JsonNode schema, JsonNode value) {
    if (value.isMissingNode()) {
      throw Problem.invalid(field, "is required, and takes " + takes(schema));
    }
    if (value.isTextual() && judgedLater.test(value.textValue())) {
      return;
    }
    if (value.isNull() || !fits(schema, value)) {
      throw Problem.takes(field, takes(schema), value);
    }
    if (schema.has("properties")) {
      checkRecord(field, schema, value);
    } else if (schema.has("additionalProperties")) {
      value.forEachEntry(
          (key, member) ->
              checkElement(
                  field + "." + Wording.brief(key), schema.get("additionalProperties"), member));
    } else if (schema.has("items")) {
      for (int index = 0; index < value.size(); index++) {
        checkElement(field + "[" + index + "]", schema.get("items"), value.get(index));
      }
    }
  }

  private void checkRecord(String field, JsonNode schema, JsonNode value) {
    JsonNode properties = schema.get("properties");
    // An unknown key comes first: it is often the misspelling of a key that is missing.
    for (Map.Entry<String, JsonNode> given : value.properties()) {
      if (!properties.has(given.getKey())) {
        List<String> known = properties.propertyStream().map(Map.Entry::getKey).toList();
        throw Problem.invalid(
            field + "." + Wording.brief(given.getKey()),
            "is not a param of this job." + Wording.didYouMean(given.getKey(), known));
      }
    }
    properties.forEachEntry(
        (key, inner) -> {
          if (value.hasNonNull(key) || texts(schema.get("required")).anyMatch(key::equals)) {
            check(field + "." + key, inner, value.path(key));
          }
        });
  }

  private void checkElement(String field, JsonNode schema, JsonNode value) {
    if (!schema.isEmpty()) {
      check(field, schema, value);
    }
  }

  private static boolean fits(JsonNode schema, JsonNode value) {
    Optional<ExactValues.Reading> reading = readingOf(schema);
    if (reading.isPresent()) {
      return value.isValueNode() && reading.get().parse(value.asText()).isPresent();
    }
    return switch (schema.path("type").asText()) {
      case "object" -> value.isObject();
      case "array" -> value.isArray();
      case "string" ->
          value.isTextual()
              && (!schema.has("enum")
                  || texts(schema.get("enum")).anyMatch(value.textValue()::equals));
      default -> true;
    };
  }

  private static String takes(JsonNode schema) {
    if (schema.has("enum")) {
      return texts(schema.get("enum")).collect(Collectors.joining(", ", "one of ", ""));
    }
    return readingOf(schema)
        .map(ExactValues.Reading::takes)
        .orElseGet(
            () ->
                switch (schema.path("type").asText()) {
                  case "object" -> "an object";
                  case "array" -> "a list";
                  case "string" -> "text";
                  default -> "a value";
                });
  }

  private static Optional<ExactValues.Reading> readingOf(JsonNode schema) {
    return ExactValues.withFormat(schema.path("format").asText());
  }

  private static Stream<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText);
  }
}
