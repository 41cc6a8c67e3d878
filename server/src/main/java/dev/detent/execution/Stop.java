package dev.detent.execution;

import dev.detent.json.Durations;
import dev.detent.run.Outcome;
import java.time.Duration;

/** Why an attempt was told to stop: the outcome that it will have, and a sentence for people. */
public record Stop(Outcome.Kind outcome, String note) {
  public static final Stop CANCELLED = new Stop(Outcome.Kind.CANCELLED, "The run was cancelled");
  public static final Stop DRAINED =
      new Stop(Outcome.Kind.DRAINED, "Its node was draining and could wait no longer");
  public static final Stop CUT_OFF =
      new Stop(Outcome.Kind.NODE_LOST, "Its node lost touch with the cluster");

  static Stop timeout(Duration limit) {
    return new Stop(
        Outcome.Kind.TIMEOUT, "It ran for longer than its timeout, " + Durations.format(limit));
  }

  static Stop silence(Duration limit) {
    return new Stop(Outcome.Kind.TIMEOUT, "It sent no heartbeat for " + Durations.format(limit));
  }
}
