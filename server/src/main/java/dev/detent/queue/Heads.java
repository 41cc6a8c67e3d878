package dev.detent.queue;

import dev.detent.cluster.Layout;
import dev.detent.cluster.NodeState;
import dev.detent.job.Priority;
import java.util.List;
import java.util.Map;

/**
 * The database's time, this node's state there, and the earliest time in each lane that concerns
 * it: {@code Long.MAX_VALUE} in an empty one.
 *
 * @param fronts the lanes of runs that are not empty
 */
public record Heads(
    long now,
    NodeState ownState,
    Layout layout,
    long stops,
    long schedules,
    long releases,
    long parents,
    List<Front> fronts) {
  /** What this node does with a lane's due runs. */
  enum Duty {
    CLAIM,
    /** No node may take them, so they are held, where they are in nobody's way. */
    SET_ASIDE,
    /** They are placed on this node, which is draining. */
    EVACUATE
  }

  /**
   * A lane as this node sees it.
   *
   * @param headStart how long it leaves a due run to nodes that suit it better
   */
  record Watch(String lane, String pool, Duty duty, long headStart) {}

  /** The first run of one priority in a lane. */
  record Front(Watch watch, Priority priority, long time) {
    long readyAt() {
      return time + watch.headStart;
    }
  }

  /** When this node next has something to do. */
  public long earliest(Map<String, Integer> freeWorkers) {
    long earliest = Math.min(Math.min(stops, parents), Math.min(schedules, releases));
    for (Front front : fronts) {
      if (front.watch.duty != Duty.CLAIM || freeWorkers.getOrDefault(front.watch.pool, 0) > 0) {
        earliest = Math.min(earliest, front.readyAt());
      }
    }
    return earliest;
  }

  public boolean hasRunsDue(String pool) {
    return due(Duty.CLAIM).stream().anyMatch(front -> front.watch.pool.equals(pool));
  }

  List<Front> due(Duty duty) {
    return fronts.stream()
        .filter(front -> front.watch.duty == duty && front.readyAt() <= now)
        .toList();
  }
}
