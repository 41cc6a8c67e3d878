package dev.detent.run;

import static java.util.Objects.requireNonNullElse;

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
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Reads runs for the API. */
public final class RunQueries {
  private static final String SUMMARY =
      """
      SELECT r.id, r.job_name, r.ending, r.running, r.reason, r.trigger_name, r.priority,
        r.scheduled_at, r.due_at, r.attempt, r.started_at, r.attempt_started_at, r.finished_at,
        r.jar_version, r.logged_errors, r.firings,
        (SELECT name FROM node WHERE id = r.node_id) AS node_name,
        (SELECT paused FROM job WHERE id = r.job_id) AS job_paused,
        EXISTS (SELECT 1 FROM node WHERE state = 'up') AS any_node_up
      """;

  private final Database database;
  private final InstantSource clock;

  public RunQueries(Database database, InstantSource clock) {
    this.database = database;
    this.clock = clock;
  }

  public RunDetail get(String namespace, long id) {
    return database.read(
        handle ->
            Bulk.select(
                    handle,
                    SUMMARY + ", r.params, r.result FROM run r WHERE r.id = ? AND r.namespace = ?",
                    row -> detail(handle, row),
                    id,
                    namespace)
                .stream()
                .findFirst()
                .orElseThrow(() -> notFound(namespace, RunIds.format(id))));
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
              RunSearch search = new RunSearch(handle, filter, beforeId);
              return search.select(handle, SUMMARY, limit + 1, this::summary);
            });
    return Page.of(rows, limit, RunSummary::id);
  }

  public static Problem notFound(String namespace, String id) {
    return Problem.notFound(
        "There is no run " + Wording.quote(id) + " in the namespace " + Wording.quote(namespace));
  }

  private RunSummary summary(ResultSet row) throws SQLException {
    RunState state = RunState.of(row.getString("ending"), row.getBoolean("running"));
    boolean started = row.getInt("attempt") > 0;
    int jarVersion = row.getInt("jar_version");
    return new RunSummary(
        RunIds.format(row.getLong("id")),
        row.getString("job_name"),
        state,
        reason(state, row),
        row.getString("trigger_name"),
        Priority.ofRank(row.getInt("priority")),
        instant(row, "scheduled_at"),
        started ? instant(row, "started_at") : null,
        state.isFinished() ? instant(row, "finished_at") : null,
        started ? row.getString("node_name") : null,
        started && jarVersion > 0 ? jarVersion : null,
        row.getBoolean("logged_errors"),
        row.getLong("firings"));
  }

  private @Nullable Reason reason(RunState state, ResultSet row) throws SQLException {
    return switch (state) {
      case QUEUED ->
          new Wait(
                  row.getBoolean("job_paused"),
                  row.getLong("due_at") <= clock.millis(),
                  row.getBoolean("any_node_up"))
              .reason();
      case FAILED, SKIPPED -> Words.parse("reason", row.getString("reason"), Reason.class);
      case RUNNING, SUCCEEDED, CANCELLED -> null;
    };
  }

  private RunDetail detail(Handle handle, ResultSet row) throws SQLException {
    RunSummary summary = summary(row);
    int latest = row.getInt("attempt");
    boolean rowDescribesLatest =
        summary.state() == RunState.RUNNING || summary.state() == RunState.SUCCEEDED;
    List<RunDetail.Attempt> attempts =
        new ArrayList<>(
            endedAttempts(handle, row.getLong("id"), rowDescribesLatest ? latest - 1 : latest));
    if (rowDescribesLatest) {
      attempts.add(
          new RunDetail.Attempt(
              latest,
              requireNonNullElse(summary.node(), ""),
              summary.state() == RunState.SUCCEEDED ? Outcome.Kind.SUCCEEDED : null,
              null,
              null,
              instant(row, "attempt_started_at"),
              summary.finishedAt()));
    }
    String params = requireNonNullElse(row.getString("params"), Params.NONE.text());
    return new RunDetail(summary, params, row.getString("result"), attempts);
  }

  private static List<RunDetail.Attempt> endedAttempts(Handle handle, long runId, int upTo) {
    if (upTo < 1) {
      return List.of();
    }
    return handle
        .select(
            """
            SELECT a.*, COALESCE((SELECT name FROM node WHERE id = a.node_id), '') AS node_name
            FROM attempt a WHERE run_id = ? AND number <= ? ORDER BY number
            """,
            runId,
            upTo)
        .map(
            (row, context) ->
                new RunDetail.Attempt(
                    row.getInt("number"),
                    row.getString("node_name"),
                    Words.parse("outcome", row.getString("outcome"), Outcome.Kind.class),
                    row.getString("error"),
                    row.getString("stack"),
                    instant(row, "started_at"),
                    instant(row, "finished_at")))
        .list();
  }

  private static Instant instant(ResultSet row, String column) throws SQLException {
    return Instant.ofEpochMilli(row.getLong(column));
  }
}
