package dev.detent.health;

import dev.detent.json.Words;
import dev.detent.sql.Bulk;
import dev.detent.sql.Column;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * Something that the retry sweeper has mended.
 *
 * @param jobId 0 if it belongs to no job
 */
public record Repair(Kind kind, long jobId, int count) {
  static final Duration SHOWN_FOR = Duration.ofHours(1);

  /** What was wrong. */
  public enum Kind {
    RUN_WITHOUT_TRIGGER("queued runs that had no trigger"),
    RUN_WITHOUT_NODE("running runs that no node owned"),
    RUN_HELD_WITHOUT_CAUSE("runs that were held for a reason that had passed"),
    PARENT_WITHOUT_TRIGGER("sharded runs that would not have gone on"),
    SCHEDULE_WITHOUT_TRIGGER("schedules that would not have fired"),
    STRAY_TRIGGER("damaged trigger rows");

    private final String description;

    Kind(String description) {
      this.description = description;
    }

    public String description() {
      return description;
    }
  }

  /** Takes the job's id of each thing that was mended. */
  public static Stream<Repair> byJob(Kind kind, Stream<Long> jobIds) {
    return jobIds
        .collect(Collectors.groupingBy(id -> id, Collectors.counting()))
        .entrySet()
        .stream()
        .map(job -> new Repair(kind, job.getKey(), job.getValue().intValue()));
  }

  public static void record(Handle handle, List<Repair> repairs, long now) {
    handle.execute("DELETE FROM repair WHERE repaired_at < ?", now - SHOWN_FOR.toMillis());
    Bulk.insert(
        handle,
        "INSERT INTO repair",
        List.of(
            new Column<>("kind", repair -> Words.of(repair.kind)),
            new Column<>("job_id", Repair::jobId),
            new Column<>("repairs", Repair::count),
            new Column<>("repaired_at", repair -> now)),
        repairs);
  }
}
