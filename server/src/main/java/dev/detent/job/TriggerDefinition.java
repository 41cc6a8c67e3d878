package dev.detent.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.json.Words;
import dev.detent.schedule.Timing;
import java.util.List;
import java.util.stream.Stream;

/**
 * One of a job's schedules.
 *
 * @param startsPaused counts when the trigger is created, and is not stored with the definition
 */
public record TriggerDefinition(
    String name, Timing timing, Overlap overlap, Params params, boolean startsPaused) {

  /** {@code nextAt} is only shown, and is let through so that what was read can be sent back. */
  private static final List<String> FIELDS =
      Stream.concat(
              Timing.FIELDS.stream(), Stream.of("name", "overlap", "params", "paused", "nextAt"))
          .toList();

  public static TriggerDefinition read(Fields fields, int position) {
    fields.allowOnly(FIELDS);
    return new TriggerDefinition(
        fields.name("name").orElse(Integer.toString(position)),
        Timing.read(fields),
        fields.word("overlap", Overlap.class).orElse(Overlap.SKIP),
        Params.read(fields),
        fields.flag("paused").orElse(false));
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object().put("name", name);
    timing.writeTo(json);
    json.put("overlap", Words.of(overlap));
    params.writeTo(json);
    return json;
  }
}
