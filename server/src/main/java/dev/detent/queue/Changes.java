package dev.detent.queue;

import dev.detent.run.RunState;
import java.util.HashMap;
import java.util.Map;

/** What one transaction has done, for those who may hear of it only after it commits. */
public final class Changes {
  private final Map<Long, RunState> finished = new HashMap<>();
  private boolean queuedRuns;
  private int bulkRows;

  /** Notes the state that a run has been given. */
  public void run(long runId, RunState state) {
    if (state.isFinished()) {
      finished.put(runId, state);
    } else {
      queuedRuns = true;
    }
  }

  public Map<Long, RunState> finished() {
    return finished;
  }

  boolean hasQueuedRuns() {
    return queuedRuns;
  }

  /** How many rows of work that can wait for the next visit it has touched. */
  int bulkRows() {
    return bulkRows;
  }

  void countBulkRows(int rows) {
    bulkRows += rows;
  }
}
