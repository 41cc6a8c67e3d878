package dev.detent.schedule;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Its anchor is the end of the last run. Once the delay is over, any time will do. */
record FixedDelay(Duration delay) implements Recurrence {
  @Override
  public Optional<Instant> next(Instant anchor, Instant after) {
    Instant due = anchor.plus(delay);
    return Optional.of(due.isAfter(after) ? due : after.plusMillis(1));
  }

  @Override
  public void writeTo(ObjectNode trigger) {
    trigger.put("delay", Durations.format(delay));
  }
}
