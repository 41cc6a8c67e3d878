package dev.detent.job;

import dev.detent.sql.Bulk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/**
 * How a schedule's last run stands.
 *
 * @param takesTurns whether it is in its trigger's line, so that another run can wait behind it
 */
public record LastRun(long end, boolean takesTurns) {
  /** The end of a run that is queued or running. */
  public static final long UNFINISHED = Long.MAX_VALUE;

  private static final LastRun NONE = new LastRun(0, false);

  /** Reads those of all the schedules at once. */
  public static Function<Schedule, LastRun> of(Handle handle, List<Schedule> schedules) {
    List<Long> ids = schedules.stream().map(Schedule::lastRunId).filter(Objects::nonNull).toList();
    Map<Long, LastRun> runs = new HashMap<>();
    if (!ids.isEmpty()) {
      Bulk.select(
              handle,
              "SELECT /*+ INDEX(run PRIMARY) */ id, ending = 'none', finished_at, line_slot FROM run WHERE id IN "
                  + Bulk.list(ids),
              row ->
                  Map.entry(
                      row.getLong(1),
                      new LastRun(
                          row.getBoolean(2) ? UNFINISHED : row.getLong(3), row.getLong(4) != 0)))
          .forEach(run -> runs.put(run.getKey(), run.getValue()));
    }
    return schedule -> runs.getOrDefault(schedule.lastRunId(), NONE);
  }

  public boolean isUnfinished() {
    return end == UNFINISHED;
  }
}
