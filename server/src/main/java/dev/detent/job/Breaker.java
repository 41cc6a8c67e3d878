package dev.detent.job;

import org.apache.commons.lang3.StringUtils;

/**
 * Where one job's breaker stands, cluster-wide.
 *
 * @param recent the latest attempts, oldest first: x for a failure and a dot for any other
 * @param openUntil 0 while it is closed. After this time one probe may start.
 * @param probeRunId the run whose attempt decides whether it closes, or 0
 */
public record Breaker(long jobId, String recent, long openUntil, long probeRunId) {

  /** What an attempt says about the things that the job depends on. */
  public enum Evidence {
    HEALTHY,
    FAILED,
    NONE
  }

  /** How the API shows it. */
  public enum State {
    CLOSED,
    OPEN,
    PROBING
  }

  public static Breaker closed(long jobId) {
    return new Breaker(jobId, "", 0, 0);
  }

  public boolean isClosed() {
    return openUntil == 0;
  }

  public State state() {
    if (isClosed()) {
      return State.CLOSED;
    }
    return probeRunId == 0 ? State.OPEN : State.PROBING;
  }

  public boolean wantsProbe(long now) {
    return state() == State.OPEN && now >= openUntil;
  }

  public Breaker probedBy(long runId) {
    return new Breaker(jobId, recent, openUntil, runId);
  }

  /** While it is open only the probe counts, not the attempts that were already under way. */
  public Breaker after(long runId, Evidence evidence, BreakerPolicy policy, long now) {
    Breaker opened = new Breaker(jobId, "", now + policy.openFor().toMillis(), 0);
    if (runId == probeRunId) {
      return switch (evidence) {
        case HEALTHY -> closed(jobId);
        case FAILED -> opened;
        case NONE -> probedBy(0);
      };
    }
    if (!isClosed() || evidence == Evidence.NONE) {
      return this;
    }
    String window =
        StringUtils.right(recent + (evidence == Evidence.FAILED ? 'x' : '.'), policy.minRuns());
    boolean trips =
        window.length() == policy.minRuns()
            && StringUtils.countMatches(window, 'x') * 100
                >= policy.failureRate() * window.length();
    return trips ? opened : new Breaker(jobId, window, 0, 0);
  }
}
