package dev.detent.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.job.Jobs;
import dev.detent.job.Params;
import dev.detent.job.Priority;
import dev.detent.json.Words;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import dev.detent.sql.Bulk;
import dev.detent.sql.Database;
import dev.detent.sql.Page;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Reads runs for the API. */
public final class RunQueries {
  private static final String SUMMARY =
      """
      SELECT r.id, r.job_id, r.job_name, r.ending, r.running, r.reason, r.trigger_name, r.priority,
        r.scheduled_at, r.due_at, r.attempt, r.started_at, r.finished_at, r.jar_version,
        r.logged_errors, r.firings,
        (SELECT name FROM node WHERE id = r.node_id) AS node_name,
        (SELECT due_at FROM pending_compensation WHERE run_id = r.id) AS compensate_at,
        EXISTS (SELECT 1 FROM node WHERE state = 'up') AS any_node_up
      """;

  private static final String DETAIL =
      SUMMARY
          + """
          , r.node_id, r.attempt_started_at, r.params, r.result, r.cancel_requested, r.retries_spent,
            r.replaces, r.replaced_by
          FROM run r WHERE r.id = ? AND r.namespace = ?
          """;

  private final Database database;
  private final Jobs jobs;
  private final InstantSource clock;

  public RunQueries(Database database, Jobs jobs, InstantSource clock) {
    this.database = database;
    this.jobs = jobs;
    this.clock = clock;
  }

  public RunDetail get(String namespace, long id) {
    return database
        .read(handle -> Bulk.select(handle, DETAIL, row -> detail(handle, row), id, namespace))
        .stream()
        .findFirst()
        .orElseThrow(() -> notFound(namespace, RunIds.format(id)));
  }

  public RunState state(String namespace, long id) {
    return database.read(
        handle ->
            handle
                .select(
                    "SELECT ending, running FROM run WHERE id = ? AND namespace = ?", id, namespace)
                .map((row, context) -> RunState.of(row.getString(1), row.getBoolean(2)))
                .findOne()
                .orElseThrow(() -> notFound(namespace, RunIds.format(id))));
  }

  /** Newest first. */
  public Page<RunSummary> list(RunFilter filter, long beforeId, int limit) {
    List<RunSummary> rows =
        database.read(
            handle -> {
              Admission admission = new Admission(handle, jobs, clock.millis());
              return new RunSearch(handle, filter, beforeId)
                  .select(handle, SUMMARY, limit + 1, row -> summary(row, admission));
            });
    return Page.of(rows, limit, RunSummary::id);
  }

  /** Newest first. */
  public List<Long> ids(RunFilter filter, long beforeId, int limit) {
    return database.read(
        handle ->
            new RunSearch(handle, filter, beforeId)
                .select(handle, "SELECT r.id", limit, row -> row.getLong(1)));
  }

  public static Problem notFound(String namespace, String id) {
    return Problem.notFound(
        "There is no run " + Wording.quote(id) + " in the namespace " + Wording.quote(namespace));
  }

  private static RunSummary summary(ResultSet row, Admission admission) throws SQLException {
    RunState state = RunState.of(row.getString("ending"), row.getBoolean("running"));
    int attempts = row.getInt("attempt");
    int jarVersion = row.getInt("jar_version");
    Reason reason =
        switch (state) {
          case QUEUED ->
              admission.whyQueued(
                  row.getLong("job_id"),
                  row.getLong("due_at"),
                  attempts,
                  row.getBoolean("any_node_up"));
          case FAILED, SKIPPED -> Words.parse("reason", row.getString("reason"), Reason.class);
          case RUNNING, SUCCEEDED, CANCELLED -> null;
        };
    return new RunSummary(
        RunIds.format(row.getLong("id")),
        row.getString("job_name"),
        state,
        reason,
        row.getString("trigger_name"),
        Priority.ofRank(row.getInt("priority")),
        requireNonNull(instant(row, "scheduled_at")),
        attempts > 0 ? instant(row, "started_at") : null,
        state.isFinished() ? instant(row, "finished_at") : null,
        instant(row, (state == RunState.QUEUED && attempts > 0) ? "due_at" : "compensate_at"),
        attempts > 0 ? row.getString("node_name") : null,
        (attempts > 0 && jarVersion > 0) ? jarVersion : null,
        row.getBoolean("logged_errors"),
        row.getLong("firings"));
  }

  private RunDetail detail(Handle handle, ResultSet row) throws SQLException {
    RunSummary summary = summary(row, new Admission(handle, jobs, clock.millis()));
    return new RunDetail(
        summary,
        requireNonNullElse(row.getString("params"), Params.NONE.text()),
        row.getString("result"),
        row.getBoolean("cancel_requested"),
        RetriesSpent.parse(row.getString("retries_spent")).of(Budget.COMPENSATION),
        runId(row, "replaces"),
        runId(row, "replaced_by"),
        AttemptHistory.of(handle, summary, row));
  }

  private static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
    Long millis = row.getObject(column, Long.class);
    return millis == null ? null : Instant.ofEpochMilli(millis);
  }

  private static @Nullable String runId(ResultSet row, String column) throws SQLException {
    Long id = row.getObject(column, Long.class);
    return id == null ? null : RunIds.format(id);
  }
}
