package dev.detent.schedule;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Fields;
import dev.detent.json.Instants;
import dev.detent.problem.Problem;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A trigger's {@code start} and {@code end}. It may fire at both. */
record Bounds(@Nullable Instant start, @Nullable Instant end) {
  static Bounds read(Fields trigger) {
    Bounds bounds =
        new Bounds(trigger.instant("start").orElse(null), trigger.instant("end").orElse(null));
    if (bounds.last().isBefore(bounds.first())) {
      throw Problem.takes(trigger.path("end"), "a time that is not before start", bounds.last());
    }
    return bounds;
  }

  Instant first() {
    return requireNonNullElse(start, Instant.MIN);
  }

  Instant last() {
    return requireNonNullElse(end, Instants.LATEST);
  }

  void writeTo(ObjectNode trigger) {
    if (start != null) {
      trigger.put("start", start.toString());
    }
    if (end != null) {
      trigger.put("end", end.toString());
    }
  }
}
