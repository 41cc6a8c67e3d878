package dev.detent.schedule;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Optional;

/** One kind of trigger. {@link Timing} says what the methods promise. */
sealed interface Recurrence permits Cron, FixedRate, Once {
  Optional<Instant> next(Instant anchor, Instant after);

  Stretch between(Instant anchor, Instant first, Instant through);

  void writeTo(ObjectNode trigger);
}
