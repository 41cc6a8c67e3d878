package dev.detent.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Durations;
import dev.detent.json.Fields;
import java.time.Duration;

/** How long a handler waits for a server. There is no way to wait for ever. */
public record Timeouts(Duration connect, Duration response) {
  private static final Duration SHORTEST = Duration.ofMillis(100);
  private static final Duration LONGEST = Duration.ofDays(1);

  static Timeouts read(Fields handler) {
    return new Timeouts(
        handler.duration("connectTimeout", SHORTEST, LONGEST).orElse(Duration.ofSeconds(10)),
        handler.duration("responseTimeout", SHORTEST, LONGEST).orElse(Duration.ofMinutes(5)));
  }

  void writeTo(ObjectNode handler) {
    handler
        .put("connectTimeout", Durations.format(connect))
        .put("responseTimeout", Durations.format(response));
  }
}
