package dev.detent.shard;

import dev.detent.job.Breaker;
import dev.detent.job.HandlerDefinition;
import dev.detent.job.JobName;
import dev.detent.job.Priority;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.json.Words;
import dev.detent.run.Claim;
import dev.detent.run.NewChild;
import dev.detent.run.RunState;
import dev.detent.sql.Bulk;
import dev.detent.sql.Column;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** The table of parents. Only the holder of the cluster's lock writes it. */
final class ParentRows {
  private static final List<Column<Parent>> CHANGING =
      List.of(
          new Column<>("phase", parent -> Words.of(parent.phase)),
          new Column<>("shards", parent -> parent.counts == null ? -1 : parent.counts.count()),
          new Column<>("made", parent -> parent.made),
          new Column<>("last_made_id", parent -> parent.lastMadeId),
          new Column<>("released_through", parent -> parent.releasedThrough),
          new Column<>("waiting", parent -> parent.waiting),
          new Column<>("running", parent -> parent.counts().running()),
          new Column<>("succeeded", parent -> parent.counts().succeeded()),
          new Column<>("failed", parent -> parent.counts().failed()),
          new Column<>("cancelled", parent -> parent.counts().cancelled()),
          new Column<>("skipped", parent -> parent.counts().skipped()),
          new Column<>("step_id", parent -> parent.stepId),
          new Column<>(
              "step_state", parent -> parent.stepState == null ? null : Words.of(parent.stepState)),
          new Column<>("may_compensate", parent -> parent.mayCompensate),
          new Column<>("evidence", parent -> Words.of(parent.evidence)),
          new Column<>("turn_at", parent -> parent.turnAt));

  private static final List<Column<Parent>> FIXED =
      List.of(
          new Column<>("id", Parent::id),
          new Column<>("handler", parent -> Json.text(parent.plan.code().handler().toJson())),
          new Column<>("per_node", parent -> parent.plan.perNode()),
          new Column<>("reduces", parent -> parent.plan.reduces()));

  private ParentRows() {}

  static List<Parent> byIds(Handle handle, Collection<Long> ids) {
    return Bulk.select(
        handle,
        """
        SELECT p.*, r.job_id, r.namespace, r.job_name, r.trigger_name, r.priority, r.scheduled_at, r.attempt, r.jar_version
        FROM parent_run p JOIN run r ON r.id = p.id WHERE p.id IN
        """
            + Bulk.list(ids),
        ParentRows::read);
  }

  static void insert(Handle handle, List<Parent> parents) {
    Bulk.insert(
        handle,
        "INSERT INTO parent_run",
        Stream.concat(FIXED.stream(), CHANGING.stream()).toList(),
        parents);
  }

  static void update(Handle handle, List<Parent> parents) {
    Bulk.update(handle, "parent_run", parents, Parent::id, CHANGING, List.of());
  }

  private static Parent read(ResultSet row) throws SQLException {
    Parent parent =
        new Parent(
            new Parent.Plan(
                new NewChild.Origin(
                    row.getLong("id"),
                    row.getLong("job_id"),
                    new JobName(row.getString("namespace"), row.getString("job_name")),
                    row.getString("trigger_name"),
                    Priority.ofRank(row.getInt("priority")),
                    row.getLong("scheduled_at")),
                new Claim.Code(
                    HandlerDefinition.read(Fields.of(Json.parse(row.getString("handler")))),
                    row.getInt("jar_version")),
                row.getBoolean("per_node"),
                row.getBoolean("reduces")));
    parent.attempt = row.getInt("attempt");
    parent.phase = Words.parse("phase", row.getString("phase"), Parent.Phase.class);
    if (row.getInt("shards") >= 0) {
      ShardCounts counts = ShardCounts.allQueued(row.getInt("shards"));
      for (RunState state : EnumSet.complementOf(EnumSet.of(RunState.QUEUED))) {
        counts = counts.moved(RunState.QUEUED, state, row.getInt(Words.of(state)));
      }
      parent.counts = counts;
    }
    parent.made = row.getInt("made");
    parent.lastMadeId = row.getLong("last_made_id");
    parent.releasedThrough = row.getLong("released_through");
    parent.waiting = row.getInt("waiting");
    parent.stepId = row.getLong("step_id");
    String stepState = row.getString("step_state");
    parent.stepState =
        stepState == null ? null : Words.parse("step_state", stepState, RunState.class);
    parent.mayCompensate = row.getBoolean("may_compensate");
    parent.evidence = Words.parse("evidence", row.getString("evidence"), Breaker.Evidence.class);
    parent.turnAt = row.getLong("turn_at");
    return parent;
  }
}
