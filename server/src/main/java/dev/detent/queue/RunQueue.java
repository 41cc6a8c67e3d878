package dev.detent.queue;

import dev.detent.sql.Dialect;

/** The parts that move runs through the queue, wired once. None of them has any state. */
public record RunQueue(
    QuartzTriggers triggers,
    Releasing releasing,
    Queueing queueing,
    Parenting parenting,
    Settling settling) {
  public static RunQueue on(Dialect dialect) {
    QuartzTriggers triggers = new QuartzTriggers(dialect);
    Releasing releasing = new Releasing(triggers);
    Queueing queueing = new Queueing(triggers);
    Parenting parenting = new Parenting(triggers, queueing);
    return new RunQueue(
        triggers, releasing, queueing, parenting, new Settling(triggers, releasing, parenting));
  }
}
