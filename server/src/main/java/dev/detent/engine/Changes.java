package dev.detent.engine;

import dev.detent.run.RunState;
import java.util.HashMap;
import java.util.Map;

/** What one transaction has done, for those who may hear of it only after it commits. */
final class Changes {
  private final Map<Long, RunState> finished = new HashMap<>();
  private boolean queuedRuns;

  void finish(long runId, RunState state) {
    finished.put(runId, state);
  }

  void queuedRuns() {
    queuedRuns = true;
  }

  Map<Long, RunState> finished() {
    return finished;
  }

  boolean hasQueuedRuns() {
    return queuedRuns;
  }
}
