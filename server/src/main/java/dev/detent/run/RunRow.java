package dev.detent.run;

import dev.detent.job.Priority;
import dev.detent.json.Words;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What the engine reads of a stored run. Times that have not come yet are 0. */
public record RunRow(
    long id,
    long jobId,
    RunState state,
    @Nullable String trigger,
    Priority priority,
    long scheduledAt,
    long dueAt,
    int attempt,
    long nodeId,
    long startedAt,
    long attemptStartedAt,
    RetriesSpent spent,
    @Nullable Reason reason,
    boolean cancelRequested,
    boolean isFallback,
    @Nullable String params) {

  public static final int COLUMN_COUNT = 17;

  /**
   * For a query that calls the run table {@code r} and selects these first. Params can be large.
   */
  public static String columns(boolean withParams) {
    return """
        r.id, r.job_id, r.ending, r.running, r.trigger_name, r.priority, r.scheduled_at, r.due_at,
        r.attempt, r.node_id, r.started_at, r.attempt_started_at, r.retries_spent,
        r.reason, r.cancel_requested, r.replaces,
        """
        + (withParams ? "r.params" : "NULL");
  }

  public Outcome.AttemptId latestAttempt() {
    return new Outcome.AttemptId(id, jobId, attempt);
  }

  public static RunRow read(ResultSet row) throws SQLException {
    String reason = row.getString(14);
    return new RunRow(
        row.getLong(1),
        row.getLong(2),
        RunState.of(row.getString(3), row.getBoolean(4)),
        row.getString(5),
        Priority.ofRank(row.getInt(6)),
        row.getLong(7),
        row.getLong(8),
        row.getInt(9),
        row.getLong(10),
        row.getLong(11),
        row.getLong(12),
        RetriesSpent.parse(row.getString(13)),
        reason == null ? null : Words.parse("reason", reason, Reason.class),
        row.getBoolean(15),
        row.getLong(16) != 0,
        row.getString(17));
  }
}
