package dev.detent.schedule;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Optional;

record Once(Instant at) implements Recurrence {
  @Override
  public Optional<Instant> next(Instant anchor, Instant after) {
    return Optional.of(at).filter(after::isBefore);
  }

  @Override
  public void writeTo(ObjectNode trigger) {
    trigger.put("at", at.toString());
  }
}
