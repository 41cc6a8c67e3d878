package dev.detent.queue;

import static java.util.Objects.requireNonNullElse;

import dev.detent.cluster.NodeState;
import dev.detent.job.Priority;
import dev.detent.json.Words;
import dev.detent.run.NewRun;
import dev.detent.run.RunRow;
import dev.detent.run.RunState;
import dev.detent.run.Runs;
import dev.detent.sql.Bulk;
import dev.detent.sql.Column;
import dev.detent.sql.Dialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The table {@code QRTZ_TRIGGERS}. Anyone may insert; only the holder of the lock deletes. */
public final class QuartzTriggers {
  /** A trigger and its run, which is null if it is gone. */
  record DueRun(QuartzTrigger trigger, @Nullable RunRow run) {}

  private static final List<Column<QuartzTrigger>> KEY =
      List.of(
          new Column<>("SCHED_NAME", trigger -> ClusterLock.SCHEDULER_NAME),
          new Column<>("TRIGGER_GROUP", QuartzTrigger::lane),
          new Column<>("PRIORITY", QuartzTrigger::rank),
          new Column<>("NEXT_FIRE_TIME", QuartzTrigger::time),
          new Column<>("TRIGGER_NAME", QuartzTrigger::id));

  private static final String IN_LANE =
      "SCHED_NAME = '" + ClusterLock.SCHEDULER_NAME + "' AND TRIGGER_GROUP = ?";

  /** The whole key is named because H2 reads an index in order only then. */
  private static final String IN_ORDER =
      " ORDER BY SCHED_NAME, TRIGGER_GROUP, PRIORITY, NEXT_FIRE_TIME, TRIGGER_NAME";

  private static final String DUE =
      IN_LANE + " AND PRIORITY = ? AND NEXT_FIRE_TIME <= ?" + IN_ORDER + " LIMIT ?";

  private final Dialect dialect;
  private final String headsQuery;

  public QuartzTriggers(Dialect dialect) {
    this.dialect = dialect;
    String head =
        ", (SELECT NEXT_FIRE_TIME FROM QRTZ_TRIGGERS WHERE "
            + IN_LANE
            + " AND PRIORITY = ?"
            + IN_ORDER
            + " LIMIT 1)";
    this.headsQuery =
        "SELECT "
            + dialect.now()
            + ", (SELECT state FROM node WHERE id = ?)"
            + head.repeat(3 + Priority.values().length);
  }

  /** An SQL condition over SQL expressions: whether the table has that very trigger. */
  public static String exists(String lane, String rank, String time, String id) {
    return """
        EXISTS (SELECT 1 FROM QRTZ_TRIGGERS t WHERE t.SCHED_NAME = '%s' AND t.TRIGGER_GROUP = %s
          AND t.PRIORITY = %s AND t.NEXT_FIRE_TIME = %s AND t.TRIGGER_NAME = %s)
        """
        .formatted(ClusterLock.SCHEDULER_NAME, lane, rank, time, id);
  }

  Heads heads(Handle handle, long nodeId) {
    List<Object> arguments = new ArrayList<>(List.of(nodeId));
    for (String lane :
        List.of(QuartzTrigger.stopsLane(nodeId), QuartzTrigger.SCHEDULES, QuartzTrigger.RELEASES)) {
      Collections.addAll(arguments, lane, 0);
    }
    for (Priority priority : Priority.values()) {
      Collections.addAll(arguments, QuartzTrigger.POOL, priority.rank());
    }
    return Bulk.select(handle, headsQuery, QuartzTriggers::readHeads, arguments.toArray()).get(0);
  }

  public List<QuartzTrigger> due(Handle handle, String lane, long now, int limit) {
    return select(handle, lane, DUE, lane, 0, now, limit);
  }

  /** Removes a lane's first triggers, due or not, and returns them. */
  List<QuartzTrigger> take(Handle handle, String lane, int limit) {
    List<QuartzTrigger> first = select(handle, lane, IN_LANE + IN_ORDER + " LIMIT ?", lane, limit);
    delete(handle, first);
    return first;
  }

  /** The first lane in use, or the one after the given one. */
  public Optional<String> laneAfter(Handle handle, @Nullable String lane) {
    String condition = IN_LANE.replace("= ?", lane == null ? ">= ?" : "> ?");
    return Bulk.select(
            handle,
            "SELECT TRIGGER_GROUP FROM QRTZ_TRIGGERS WHERE " + condition + IN_ORDER + " LIMIT 1",
            row -> row.getString(1),
            requireNonNullElse(lane, ""))
        .stream()
        .findFirst();
  }

  /** A lane's triggers whose priority is not one of its first so many. */
  public List<QuartzTrigger> outsideRanks(Handle handle, String lane, int ranks, int limit) {
    return Stream.of(" AND PRIORITY < 0", " AND PRIORITY >= " + ranks)
        .flatMap(side -> select(handle, lane, IN_LANE + side + " LIMIT ?", lane, limit).stream())
        .toList();
  }

  /** It reads only the front of the pool, and says yes if the backlog is longer than that. */
  public boolean mayHaveDueRun(Handle handle, long jobId, long now) {
    for (Priority priority : Priority.values()) {
      List<DueRun> due = dueRuns(handle, priority, now, Visit.MOST_ROWS, false);
      if (due.size() == Visit.MOST_ROWS
          || due.stream().anyMatch(each -> each.run != null && each.run.jobId() == jobId)) {
        return true;
      }
    }
    return false;
  }

  List<DueRun> dueRuns(Handle handle, Priority priority, long now, int limit, boolean withParams) {
    return Bulk.select(
        handle,
        "SELECT "
            + RunRow.columns(withParams)
            + ", t.NEXT_FIRE_TIME, t.TRIGGER_NAME FROM (SELECT NEXT_FIRE_TIME, TRIGGER_NAME FROM QRTZ_TRIGGERS WHERE "
            + DUE
            + ") t LEFT JOIN run r ON r.id = t.TRIGGER_NAME ORDER BY t.NEXT_FIRE_TIME, t.TRIGGER_NAME",
        row ->
            new DueRun(
                QuartzTrigger.ofRun(
                    row.getLong(RunRow.COLUMN_COUNT + 2),
                    priority,
                    row.getLong(RunRow.COLUMN_COUNT + 1)),
                row.getLong(1) == 0 ? null : RunRow.read(row)),
        QuartzTrigger.POOL,
        priority.rank(),
        now,
        limit);
  }

  public void insert(Handle handle, List<QuartzTrigger> triggers) {
    Bulk.insert(handle, "INSERT IGNORE INTO QRTZ_TRIGGERS", KEY, triggers);
  }

  public void delete(Handle handle, List<QuartzTrigger> triggers) {
    Bulk.delete(handle, dialect, "QRTZ_TRIGGERS", KEY, triggers);
  }

  /** Stores new runs, and a trigger for each that is queued. */
  public void insertWithRuns(Handle handle, List<NewRun> runs) {
    Runs.insert(handle, runs);
    insert(
        handle,
        runs.stream()
            .filter(run -> run.state() == RunState.QUEUED)
            .map(run -> QuartzTrigger.ofRun(run.id(), run.priority(), run.dueAt()))
            .toList());
  }

  private static List<QuartzTrigger> select(
      Handle handle, String lane, String condition, Object... arguments) {
    return Bulk.select(
        handle,
        "SELECT PRIORITY, NEXT_FIRE_TIME, TRIGGER_NAME FROM QRTZ_TRIGGERS WHERE " + condition,
        row -> new QuartzTrigger(lane, row.getInt(1), row.getLong(2), row.getLong(3)),
        arguments);
  }

  private static Heads readHeads(ResultSet row) throws SQLException {
    Map<Priority, Long> runs = new EnumMap<>(Priority.class);
    for (Priority priority : Priority.values()) {
      runs.put(priority, time(row, 6 + runs.size()));
    }
    NodeState state =
        Words.parse("state", requireNonNullElse(row.getString(2), "down"), NodeState.class);
    return new Heads(row.getLong(1), state, time(row, 3), time(row, 4), time(row, 5), runs);
  }

  private static long time(ResultSet row, int column) throws SQLException {
    return requireNonNullElse(row.getObject(column, Long.class), Long.MAX_VALUE);
  }
}
