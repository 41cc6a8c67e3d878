package dev.detent.engine;

import dev.detent.execution.Attempt;
import dev.detent.run.Outcome;
import java.time.Instant;
import java.util.Date;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.quartz.TriggerKey;
import org.quartz.impl.triggers.SimpleTriggerImpl;

/** A claimed run on its way through Quartz's scheduler. It is never stored. */
final class ClaimedTrigger extends SimpleTriggerImpl {
  private static final long serialVersionUID = 1L;

  /** Quartz waits by the node's own clock, so it is told a time that is past by any clock. */
  private static final Date LONG_DUE = Date.from(Instant.EPOCH);

  private final transient Attempt attempt;
  private transient @Nullable Outcome outcome;

  ClaimedTrigger(Attempt attempt) {
    this.attempt = attempt;
    setKey(new TriggerKey(attempt.runId()));
    setNextFireTime(LONG_DUE);
  }

  Attempt attempt() {
    return attempt;
  }

  void ended(Outcome how) {
    outcome = how;
  }

  /** Empty if the attempt never started. */
  Optional<Outcome> outcome() {
    return Optional.ofNullable(outcome);
  }
}
