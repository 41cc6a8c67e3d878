package dev.detent.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.json.Words;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a user says about a job. It is stored as {@link #toJson} writes it, and read back by the
 * same code that reads a request.
 *
 * @param startsPaused counts when the job is created, and is not stored with the definition
 */
public record JobDefinition(
    @Nullable String description,
    HandlerDefinition handler,
    Params params,
    List<TriggerDefinition> triggers,
    Priority priority,
    OnNodeLoss onNodeLoss,
    boolean startsPaused) {

  private static final int MOST_TRIGGERS = 100;
  private static final int LONGEST_DESCRIPTION = 4_000;

  /** The last three are only shown, and are let through so that what was read can be sent back. */
  private static final List<String> FIELDS =
      List.of(
          "name",
          "description",
          "handler",
          "params",
          "triggers",
          "priority",
          "onNodeLoss",
          "paused",
          "revision",
          "etag",
          "updatedAt");

  public static JobDefinition read(String name, Fields fields) {
    fields.allowOnly(FIELDS);
    String given = fields.text("name").orElse(name);
    if (!given.equals(name)) {
      throw Problem.takes(
          fields.path("name"),
          "the name in the path, " + Wording.quote(name),
          Wording.quote(given));
    }
    return new JobDefinition(
        readDescription(fields),
        HandlerDefinition.read(fields.object("handler").orElseThrow(fields.missing("handler"))),
        Params.read(fields),
        readTriggers(fields),
        fields.word("priority", Priority.class).orElse(Priority.NORMAL),
        fields.word("onNodeLoss", OnNodeLoss.class).orElse(OnNodeLoss.RETRY),
        fields.flag("paused").orElse(false));
  }

  public Optional<TriggerDefinition> trigger(String name) {
    return triggers.stream().filter(trigger -> trigger.name().equals(name)).findFirst();
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object();
    if (description != null) {
      json.put("description", description);
    }
    json.set("handler", handler.toJson());
    params.writeTo(json);
    json.putArray("triggers").addAll(triggers.stream().map(TriggerDefinition::toJson).toList());
    return json.put("priority", Words.of(priority)).put("onNodeLoss", Words.of(onNodeLoss));
  }

  private static @Nullable String readDescription(Fields fields) {
    String description = fields.text("description").orElse(null);
    if (description != null && description.length() > LONGEST_DESCRIPTION) {
      throw Problem.takes(
          fields.path("description"),
          "up to " + LONGEST_DESCRIPTION + " characters",
          description.length());
    }
    return description;
  }

  private static List<TriggerDefinition> readTriggers(Fields job) {
    Map<String, TriggerDefinition> triggers = new LinkedHashMap<>();
    for (Fields fields : job.objects("triggers", MOST_TRIGGERS)) {
      TriggerDefinition trigger = TriggerDefinition.read(fields, triggers.size() + 1);
      if (triggers.putIfAbsent(trigger.name(), trigger) != null) {
        throw Problem.takes(
            fields.path("name"), "a name that no other trigger has", Wording.quote(trigger.name()));
      }
    }
    return List.copyOf(triggers.values());
  }
}
