package dev.detent.forecast;

import dev.detent.job.Schedule;
import dev.detent.sql.Bulk;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/**
 * How long the runs of schedules took lately. It reads a few rows of each, however long history is.
 */
final class PastDurations {
  private static final int FIRINGS = 20;
  private static final int SCHEDULES_PER_QUERY = 100;

  /** From the last attempt's start, so that the waits before retries do not count. */
  private static final String LATEST =
      """
      (SELECT /*+ INDEX(run run_by_firing) */ schedule_id, ending, finished_at - attempt_started_at AS took FROM run
       WHERE schedule_id = %d ORDER BY schedule_id DESC, scheduled_at DESC LIMIT %d)
      """;

  private PastDurations() {}

  /** The mean of the successes among each one's latest firings. It leaves out those with none. */
  static Map<Long, Duration> of(Handle handle, List<Schedule> schedules) {
    List<String> queries =
        schedules.stream()
            .filter(each -> each.lastRunId() != null)
            .map(each -> LATEST.formatted(each.id(), FIRINGS))
            .toList();
    Map<Long, Duration> durations = new HashMap<>();
    for (List<String> batch : Bulk.batches(queries, SCHEDULES_PER_QUERY)) {
      String union = String.join(" UNION ALL ", batch);
      Bulk.select(
              handle,
              "SELECT schedule_id, AVG(took) FROM ("
                  + union
                  + ") latest WHERE ending = 'succeeded' GROUP BY schedule_id",
              row -> Map.entry(row.getLong(1), Duration.ofMillis(Math.max(0, row.getLong(2)))))
          .forEach(each -> durations.put(each.getKey(), each.getValue()));
    }
    return durations;
  }
}
