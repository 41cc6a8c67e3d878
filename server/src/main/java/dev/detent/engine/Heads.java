package dev.detent.engine;

import dev.detent.job.Priority;
import java.util.Collections;
import java.util.Map;

/**
 * The database's time, and the earliest time in each lane: {@code Long.MAX_VALUE} in an empty one.
 */
record Heads(long now, long schedules, long releases, Map<Priority, Long> runs) {

  /** When this node next has something to do. */
  long earliest(boolean withRuns) {
    long chores = Math.min(schedules, releases);
    return withRuns ? Math.min(chores, Collections.min(runs.values())) : chores;
  }

  boolean hasRunsDue(Priority priority) {
    return runs.getOrDefault(priority, Long.MAX_VALUE) <= now;
  }
}
