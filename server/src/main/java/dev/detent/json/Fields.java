package dev.detent.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * One JSON object that a user wrote. Each getter refuses a value of the wrong kind, naming the
 * field by its whole path. A null counts as absent.
 */
public final class Fields {
  private final ObjectNode object;
  private final String path;

  private Fields(ObjectNode object, String path) {
    this.object = object;
    this.path = path;
  }

  /** The top of a document. An empty document has no fields. */
  public static Fields of(JsonNode document) {
    return document.isMissingNode() ? new Fields(Json.object(), "") : at("", document);
  }

  private static Fields at(String path, JsonNode node) {
    if (node instanceof ObjectNode object) {
      return new Fields(object, path);
    }
    throw Problem.takes(path.isEmpty() ? "The body" : path, "a JSON object", node);
  }

  public Fields allowOnly(String... known) {
    return allowOnly(List.of(known));
  }

  public Fields allowOnly(List<String> known) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      if (!known.contains(field.getKey())) {
        throw Problem.invalid(
            path(Wording.brief(field.getKey())),
            "is not a known field."
                + Wording.didYouMean(field.getKey(), known)
                + " The fields here are "
                + String.join(", ", known)
                + ".");
      }
    }
    return this;
  }

  /** This object's own path: empty at the top. */
  public String path() {
    return path;
  }

  public String path(String name) {
    return path.isEmpty() ? name : path + "." + name;
  }

  public ObjectNode json() {
    return object;
  }

  public boolean has(String name) {
    return object.hasNonNull(name);
  }

  /** For {@code orElseThrow}. */
  public Supplier<Problem> missing(String name) {
    return () -> Problem.invalid(path(name), "is required");
  }

  public Optional<String> text(String name) {
    return value(name, "text", JsonNode::isTextual).map(JsonNode::textValue);
  }

  public Optional<String> name(String name) {
    return text(name).map(text -> Names.check(path(name), text));
  }

  public Optional<Boolean> flag(String name) {
    return value(name, "true or false", JsonNode::isBoolean).map(JsonNode::booleanValue);
  }

  public Optional<Integer> integer(String name, int least, int most) {
    return value(
            name,
            least + " to " + most,
            node ->
                node.isIntegralNumber()
                    && node.canConvertToInt()
                    && node.intValue() >= least
                    && node.intValue() <= most)
        .map(JsonNode::intValue);
  }

  public Optional<Double> number(String name, int least, int most) {
    return value(
            name,
            least + " to " + most,
            node -> node.isNumber() && node.doubleValue() >= least && node.doubleValue() <= most)
        .map(JsonNode::doubleValue);
  }

  public Optional<Duration> duration(String name, Duration least, Duration most) {
    return value(name, "a duration with its unit, such as \"30s\"", JsonNode::isTextual)
        .map(node -> Durations.parse(path(name), node.textValue(), least, most));
  }

  public Optional<Instant> instant(String name) {
    return text(name).map(text -> Instants.parse(path(name), text));
  }

  public <E extends Enum<E>> Optional<E> word(String name, Class<E> type) {
    return text(name).map(text -> Words.parse(path(name), text, type));
  }

  public Optional<Fields> object(String name) {
    return has(name) ? Optional.of(at(path(name), object.get(name))) : Optional.empty();
  }

  public List<Fields> objects(String name, int most) {
    return list(name, most, Fields::at);
  }

  public List<String> texts(String name, int most) {
    return list(
        name,
        most,
        (itemPath, item) -> {
          if (!item.isTextual()) {
            throw Problem.takes(itemPath, "text", item);
          }
          return item.textValue();
        });
  }

  private <T> List<T> list(String name, int most, BiFunction<String, JsonNode, T> reader) {
    List<T> items = new ArrayList<>();
    Optional<JsonNode> array = value(name, "a list", JsonNode::isArray);
    if (array.isPresent()) {
      if (array.get().size() > most) {
        throw Problem.takes(path(name), "up to " + most + " items", array.get().size());
      }
      for (JsonNode item : array.get()) {
        items.add(reader.apply(path(name) + "[" + items.size() + "]", item));
      }
    }
    return items;
  }

  private Optional<JsonNode> value(String name, String expected, Predicate<JsonNode> accepted) {
    if (!has(name)) {
      return Optional.empty();
    }
    JsonNode node = object.get(name);
    if (!accepted.test(node)) {
      throw Problem.takes(path(name), expected, node);
    }
    return Optional.of(node);
  }
}
