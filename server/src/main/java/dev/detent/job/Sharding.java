package dev.detent.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.json.Words;
import dev.detent.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The field {@code shards}: where a run's shards come from, and how they are run. */
public record Sharding(Source source, Policy policy) {
  public static final int MOST_SHARDS = 100_000;
  private static final int MOST_ITEM_CHARACTERS = 16 * 1024;
  private static final List<String> SOURCES = List.of("count", "items", "perNode", "split");

  /** Where the shards come from. */
  public sealed interface Source {}

  /** So many, without items. */
  public record Count(int count) implements Source {}

  /** One for each item, which is JSON text. */
  public record Items(List<String> items) implements Source {}

  /** One for each node that is up and matches. */
  public record PerNode() implements Source {}

  /** The job's own code makes the items. */
  public record Split() implements Source {}

  /** Which node runs a shard. */
  public enum Placement {
    ANY,
    HASH,
    SPREAD
  }

  /** What becomes of the other shards once more have failed than are tolerated. */
  public enum OnFailure {
    CONTINUE,
    CANCEL
  }

  /**
   * What an edit changes also for the runs under way.
   *
   * @param parallelism null for no limit
   * @param tolerate how many shards may fail without failing the run
   */
  public record Policy(
      @Nullable Integer parallelism, Placement placement, int tolerate, OnFailure onFailure) {
    public static final Policy USUAL = new Policy(null, Placement.ANY, 0, OnFailure.CONTINUE);
  }

  static Sharding read(Fields fields) {
    fields.allowOnly(
        "count", "items", "perNode", "split", "parallelism", "placement", "tolerate", "onFailure");
    Source source = readSource(fields);
    Placement placement = fields.word("placement", Placement.class).orElse(Placement.ANY);
    if (source instanceof PerNode && placement != Placement.ANY) {
      throw Problem.invalid(
          fields.path("placement"),
          "cannot stand beside perNode, whose shards each have their node");
    }
    return new Sharding(
        source,
        new Policy(
            fields.integer("parallelism", 1, MOST_SHARDS).orElse(null),
            placement,
            fields.integer("tolerate", 0, MOST_SHARDS).orElse(0),
            fields.word("onFailure", OnFailure.class).orElse(OnFailure.CONTINUE)));
  }

  /** Gives a list's items as JSON text, or refuses it. */
  public static List<String> items(String field, JsonNode list) {
    if (!list.isArray()) {
      throw Problem.takes(field, "a list", list);
    }
    if (list.size() > MOST_SHARDS) {
      throw Problem.takes(field, "up to " + MOST_SHARDS + " items", list.size());
    }
    List<String> items = new ArrayList<>(list.size());
    for (JsonNode item : list) {
      String text = Json.text(item);
      if (item.isNull() || text.length() > MOST_ITEM_CHARACTERS) {
        throw Problem.takes(
            field + "[" + items.size() + "]",
            "a value of up to " + MOST_ITEM_CHARACTERS + " characters of JSON",
            item.isNull() ? "null" : text.length());
      }
      Params.checkNumbers(field, item);
      items.add(text);
    }
    return items;
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object();
    if (source instanceof Count count) {
      json.put("count", count.count);
    } else if (source instanceof Items items) {
      json.set("items", Json.parse("[" + String.join(",", items.items) + "]"));
    } else {
      json.put(source instanceof PerNode ? "perNode" : "split", true);
    }
    if (policy.parallelism != null) {
      json.put("parallelism", policy.parallelism);
    }
    return json.put("placement", Words.of(policy.placement))
        .put("tolerate", policy.tolerate)
        .put("onFailure", Words.of(policy.onFailure));
  }

  private static Source readSource(Fields fields) {
    List<Source> given = new ArrayList<>();
    fields.integer("count", 1, MOST_SHARDS).ifPresent(count -> given.add(new Count(count)));
    if (fields.has("items")) {
      List<String> items = items(fields.path("items"), fields.json().get("items"));
      if (items.isEmpty()) {
        throw Problem.takes(fields.path("items"), "1 to " + MOST_SHARDS + " items", "none");
      }
      given.add(new Items(items));
    }
    fields.flag("perNode").filter(on -> on).ifPresent(on -> given.add(new PerNode()));
    fields.flag("split").filter(on -> on).ifPresent(on -> given.add(new Split()));
    if (given.size() != 1) {
      throw Problem.takes(
          fields.path(),
          "one of count, items, perNode: true and split: true",
          given.isEmpty()
              ? "none"
              : SOURCES.stream().filter(fields::has).collect(Collectors.joining(" and ")));
    }
    return given.get(0);
  }
}
