package dev.detent.run;

import dev.detent.job.Priority;
import dev.detent.sql.Bulk;
import dev.detent.sql.Column;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The failed runs that are to be tried again. Only the holder of the cluster's lock writes it. */
public final class PendingCompensations {
  private static final List<Column<Settlement>> COLUMNS =
      List.of(
          new Column<>("run_id", settled -> settled.run().id()),
          new Column<>("job_id", settled -> settled.run().jobId()),
          new Column<>("priority", settled -> settled.run().priority().rank()),
          new Column<>("due_at", Settlement::compensateAt));

  private PendingCompensations() {}

  static void add(Handle handle, List<Settlement> settlements) {
    Bulk.insert(
        handle,
        "REPLACE INTO pending_compensation",
        COLUMNS,
        settlements.stream().filter(settled -> settled.compensateAt() != null).toList());
  }

  /** Higher priorities first, and in each the longest due first. */
  public static List<Long> due(Handle handle, long now, int limit) {
    List<Long> runIds = new ArrayList<>();
    for (Priority priority : Priority.values()) {
      if (runIds.size() < limit) {
        runIds.addAll(
            Bulk.select(
                handle,
                "SELECT run_id FROM pending_compensation WHERE priority = ? AND due_at <= ? ORDER BY priority, due_at LIMIT ?",
                row -> row.getLong(1),
                priority.rank(),
                now,
                limit - runIds.size()));
      }
    }
    return runIds;
  }

  public static void removeOfJob(Handle handle, long jobId) {
    Bulk.execute(handle, "DELETE FROM pending_compensation WHERE job_id = ?", jobId);
  }

  /** Returns how many of the runs were waiting. */
  public static int remove(Handle handle, List<Long> runIds) {
    return Bulk.execute(
        handle, "DELETE FROM pending_compensation WHERE run_id IN " + Bulk.list(runIds));
  }
}
