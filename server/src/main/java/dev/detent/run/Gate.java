package dev.detent.run;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One of the things that can hold a run back, as it stands. Runs that it holds wait in a lane of
 * its own, in order, and are let through as it gets room.
 *
 * @param id a job's id, the negative of it for the job's child runs, a slot, or a parent's id
 * @param room how many more may start
 * @param obstacle why none may; null if there is room
 * @param until when it will have room by itself, or 0
 */
public record Gate(long id, int room, @Nullable Reason obstacle, long until) {
  static Gate shut(long id, Reason obstacle) {
    return new Gate(id, 0, obstacle, 0);
  }

  static Gate of(long id, int room, Reason obstacle) {
    return room > 0 ? new Gate(id, room, null, 0) : shut(id, obstacle);
  }

  /**
   * The gate of a job's child runs. Behind runs that wait for their parent's slot, they would never
   * start.
   */
  public static long ofChildren(long jobId) {
    return -jobId;
  }

  /** The first of a run's gates that has no room. */
  public static Optional<Gate> firstShut(List<Gate> gates) {
    for (Gate gate : gates) {
      if (gate.room == 0) {
        return Optional.of(gate);
      }
    }
    return Optional.empty();
  }

  Gate and(Gate other) {
    return other.room < room ? other : this;
  }
}
