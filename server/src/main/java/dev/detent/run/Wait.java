package dev.detent.run;

/**
 * The facts from which a queued run's reason follows. It is never stored, so it cannot go stale.
 */
record Wait(boolean jobPaused, boolean due, boolean anyNodeUp) {
  Reason reason() {
    if (jobPaused) {
      return Reason.PAUSED;
    }
    if (!due) {
      return Reason.NOT_DUE;
    }
    return anyNodeUp ? Reason.NO_WORKER : Reason.NO_NODE;
  }
}
