package dev.detent.queue;

import dev.detent.cluster.NodeState;
import dev.detent.job.Priority;
import java.util.Collections;
import java.util.Map;

/**
 * The database's time, this node's state there, and the earliest time in each lane that concerns
 * it: {@code Long.MAX_VALUE} in an empty one.
 */
public record Heads(
    long now,
    NodeState ownState,
    long stops,
    long schedules,
    long releases,
    Map<Priority, Long> runs) {

  /** When this node next has something to do. */
  public long earliest(boolean hasFreeWorkers) {
    long chores = Math.min(stops, Math.min(schedules, releases));
    return (hasFreeWorkers && ownState == NodeState.UP)
        ? Math.min(chores, Collections.min(runs.values()))
        : chores;
  }

  boolean hasRunsDue(Priority priority) {
    return runs.getOrDefault(priority, Long.MAX_VALUE) <= now;
  }
}
