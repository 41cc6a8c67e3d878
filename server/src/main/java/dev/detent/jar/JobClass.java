package dev.detent.jar;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.json.Words;
import org.jspecify.annotations.Nullable;

/**
 * A class in a JAR that can be run as a job.
 *
 * @param splits whether it can make its own shards
 * @param reduces whether a sharded run of it has a reduce step
 * @param runsAlone whether it has Quartz's {@code DisallowConcurrentExecution}
 * @param keepsData whether it has Quartz's {@code PersistJobDataAfterExecution}
 * @param paramsSchema the JSON Schema of its params record, if it has one
 * @param suggestedJob the definition that its annotation suggests, but for the handler
 */
public record JobClass(
    String name,
    Kind kind,
    boolean splits,
    boolean reduces,
    boolean runsAlone,
    boolean keepsData,
    @Nullable JsonNode paramsSchema,
    @Nullable JsonNode suggestedJob) {
  /** The interface that makes it a job. */
  public enum Kind {
    QUARTZ,
    JOBS_API
  }

  JobClass withParamsSchema(JsonNode schema) {
    return new JobClass(name, kind, splits, reduces, runsAlone, keepsData, schema, suggestedJob);
  }

  static JobClass read(JsonNode stored) {
    return new JobClass(
        stored.get("name").asText(),
        Words.parse("kind", stored.get("kind").asText(), Kind.class),
        stored.get("splits").asBoolean(),
        stored.get("reduces").asBoolean(),
        stored.get("runsAlone").asBoolean(),
        stored.get("keepsData").asBoolean(),
        stored.hasNonNull("paramsSchema") ? stored.get("paramsSchema") : null,
        stored.hasNonNull("suggestedJob") ? stored.get("suggestedJob") : null);
  }
}
