package dev.detent.run;

import dev.detent.job.JobDefinition;
import dev.detent.job.OnNodeLoss;
import org.jspecify.annotations.Nullable;

/**
 * What follows an attempt that did not succeed.
 *
 * @param state a final one, or queued for another attempt at {@code dueAt}
 */
public record Settlement(
    RunRow run,
    Outcome outcome,
    RunState state,
    @Nullable Reason reason,
    long dueAt,
    RetriesSpent spent) {

  private static final int NODE_LOSS_RETRIES = 3;

  /**
   * The one place that decides it.
   *
   * @param job null if it was deleted, in which case nothing is tried again
   */
  public static Settlement decide(RunRow run, Outcome outcome, @Nullable JobDefinition job) {
    Settlement asItWas =
        new Settlement(run, outcome, RunState.QUEUED, null, run.dueAt(), run.spent());
    boolean repeatsAfterLoss = job != null && job.onNodeLoss() == OnNodeLoss.RETRY;
    return switch (outcome.kind()) {
      case SUCCEEDED -> throw new IllegalArgumentException("Nothing follows a success");
      case NOT_STARTED -> asItWas;
      case FAILED -> asItWas.failed(Reason.ERROR);
      case DRAINED -> repeatsAfterLoss ? asItWas : asItWas.failed(Reason.NODE_LOST);
      case NODE_LOST ->
          repeatsAfterLoss && run.spent().of(Budget.NODE_LOSS) < NODE_LOSS_RETRIES
              ? asItWas.spending(Budget.NODE_LOSS)
              : asItWas.failed(Reason.NODE_LOST);
    };
  }

  /** Whether job code may have run, so that the attempt is recorded and keeps its number. */
  boolean counts() {
    return outcome.kind() != Outcome.Kind.NOT_STARTED;
  }

  private Settlement failed(Reason why) {
    return new Settlement(run, outcome, RunState.FAILED, why, dueAt, spent);
  }

  private Settlement spending(Budget budget) {
    return new Settlement(run, outcome, state, reason, dueAt, spent.plusOne(budget));
  }
}
