package dev.detent.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Durations;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The field {@code breaker}.
 *
 * @param failureRate in percent of the latest {@code minRuns} attempts
 * @param fallback the job that runs in this one's place while the breaker is open
 */
public record BreakerPolicy(
    int failureRate, int minRuns, Duration openFor, @Nullable String fallback) {

  static BreakerPolicy read(Fields fields) {
    fields.allowOnly("failureRate", "minRuns", "openFor", "fallback");
    return new BreakerPolicy(
        fields.integer("failureRate", 1, 100).orElse(50),
        fields.integer("minRuns", 1, 1_000).orElse(20),
        fields
            .duration("openFor", Duration.ofMillis(100), RetryPolicy.LONGEST_DELAY)
            .orElse(Duration.ofSeconds(30)),
        fields.name("fallback").orElse(null));
  }

  ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("failureRate", failureRate)
            .put("minRuns", minRuns)
            .put("openFor", Durations.format(openFor));
    return fallback == null ? json : json.put("fallback", fallback);
  }
}
