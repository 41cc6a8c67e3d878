package dev.detent.schedule;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Every time is a whole number of intervals from the anchor, so lateness never adds up. */
record FixedRate(Duration interval) implements Recurrence {
  static final Duration SHORTEST = Duration.ofMillis(100);

  @Override
  public Optional<Instant> next(Instant anchor, Instant after) {
    return Optional.of(firing(anchor, firingsThrough(anchor, after) + 1));
  }

  @Override
  public long count(Instant anchor, Instant from, Instant until) {
    return firingsThrough(anchor, until.minusMillis(1))
        - firingsThrough(anchor, from.minusMillis(1));
  }

  /** An anchor of the same phase that is not after the given time. */
  Instant inPhase(Instant anchor, Instant time) {
    return firing(
        anchor, Math.floorDiv(Duration.between(anchor, time).toMillis(), interval.toMillis()));
  }

  @Override
  public void writeTo(ObjectNode trigger) {
    trigger.put("every", Durations.format(interval));
  }

  private long firingsThrough(Instant anchor, Instant time) {
    return time.isAfter(anchor)
        ? Duration.between(anchor, time).toMillis() / interval.toMillis()
        : 0;
  }

  private Instant firing(Instant anchor, long number) {
    return anchor.plusMillis(number * interval.toMillis());
  }
}
