package dev.detent.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Durations;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import java.time.Duration;

/**
 * The field {@code compensation}: when a run that has failed for good is tried again all the same.
 */
public record CompensationPolicy(Duration after, Duration every, int attempts) {

  static CompensationPolicy read(Fields fields) {
    fields.allowOnly("after", "every", "attempts");
    return new CompensationPolicy(
        fields
            .duration("after", Duration.ZERO, RetryPolicy.LONGEST_DELAY)
            .orElse(Duration.ofMinutes(5)),
        fields
            .duration("every", Duration.ZERO, RetryPolicy.LONGEST_DELAY)
            .orElse(Duration.ofMinutes(10)),
        fields.integer("attempts", 1, RetryPolicy.MOST_ATTEMPTS).orElse(3));
  }

  ObjectNode toJson() {
    return Json.object()
        .put("after", Durations.format(after))
        .put("every", Durations.format(every))
        .put("attempts", attempts);
  }
}
