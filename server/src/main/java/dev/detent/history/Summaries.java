package dev.detent.history;

import static java.util.Objects.requireNonNullElse;

import dev.detent.job.Jobs;
import dev.detent.run.Admission;
import dev.detent.run.Gate;
import dev.detent.run.Progress;
import dev.detent.run.Reason;
import dev.detent.run.RunIds;
import dev.detent.run.RunRow;
import dev.detent.run.RunState;
import dev.detent.shard.Parent;
import dev.detent.shard.Parents;
import dev.detent.shard.ShardCounts;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Turns rows into summaries for one call. It reads each job and each parent once, and no child. */
final class Summaries {
  /** For a query that calls the run table {@code r}. */
  static final String SELECT =
      "SELECT "
          + RunRow.columns(false)
          + """
          , r.job_name, r.finished_at, r.jar_version, r.logged_errors, r.firings,
            (SELECT name FROM node WHERE id = r.node_id) AS node_name,
            (SELECT due_at FROM pending_compensation WHERE run_id = r.id) AS compensate_at,
            EXISTS (SELECT 1 FROM node WHERE state = 'up') AS any_node_up
          """;

  private final Handle handle;
  private final Admission admission;
  private final Parents parents;
  private @Nullable Map<Long, Double> liveProgress;

  Summaries(Handle handle, Jobs jobs, long now) {
    this.handle = handle;
    this.admission = new Admission(handle, jobs, now);
    this.parents = new Parents(handle, admission);
  }

  RunSummary read(ResultSet row) throws SQLException {
    RunRow run = RunRow.read(row);
    boolean started = run.attempt() > 0;
    int jarVersion = row.getInt("jar_version");
    ShardCounts own = run.isParent() ? counts(run.id()) : null;
    Long nextAttemptAt =
        (run.state() == RunState.QUEUED && started)
            ? Long.valueOf(run.dueAt())
            : row.getObject("compensate_at", Long.class);
    return new RunSummary(
        RunIds.format(run.id()),
        row.getString("job_name"),
        run.state(),
        switch (run.state()) {
          case QUEUED -> whyQueued(run, row.getBoolean("any_node_up"));
          case FAILED, SKIPPED -> run.reason();
          case RUNNING, SUCCEEDED, CANCELLED -> null;
        },
        run.trigger(),
        run.priority(),
        Instant.ofEpochMilli(run.scheduledAt()),
        started ? Instant.ofEpochMilli(run.startedAt()) : null,
        run.state().isFinished() ? Instant.ofEpochMilli(row.getLong("finished_at")) : null,
        nextAttemptAt == null ? null : Instant.ofEpochMilli(nextAttemptAt),
        started ? row.getString("node_name") : null,
        (started && jarVersion > 0) ? jarVersion : null,
        row.getBoolean("logged_errors"),
        row.getLong("firings"),
        run.isChild() ? RunIds.format(run.parentId()) : null,
        run.shardIndex() == null
            ? null
            : new RunSummary.Shard(run.shardIndex(), counts(run.parentId()).count(), run.item()),
        run.step(),
        own,
        progress(run, own));
  }

  private Reason whyQueued(RunRow run, boolean anyNodeUp) {
    List<Gate> gates =
        admission.job(run.jobId()).map(job -> parents.gates(run, job)).orElse(List.of());
    return admission.whyQueued(gates, run.dueAt(), run.attempt(), anyNodeUp);
  }

  private ShardCounts counts(long parentId) {
    return parents.find(parentId).map(Parent::counts).orElse(ShardCounts.allQueued(0));
  }

  private @Nullable Double progress(RunRow run, @Nullable ShardCounts shards) {
    Double live = run.state() == RunState.RUNNING ? liveProgress().get(run.id()) : null;
    if (shards == null) {
      return live;
    }
    if (shards.count() == 0) {
      return run.state() == RunState.SUCCEEDED ? 1.0 : 0.0;
    }
    double underWay = Math.min(requireNonNullElse(live, 0.0), shards.running());
    return (shards.succeeded() + shards.failed() + shards.skipped() + underWay) / shards.count();
  }

  private Map<Long, Double> liveProgress() {
    if (liveProgress == null) {
      liveProgress = Progress.live(handle);
    }
    return liveProgress;
  }
}
