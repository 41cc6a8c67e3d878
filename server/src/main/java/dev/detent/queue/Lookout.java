package dev.detent.queue;

import static java.util.Objects.requireNonNullElse;

import dev.detent.cluster.ClusterClock;
import dev.detent.cluster.Lane;
import dev.detent.cluster.Layout;
import dev.detent.cluster.NodeState;
import dev.detent.cluster.UpNode;
import dev.detent.job.Priority;
import dev.detent.json.Words;
import dev.detent.sql.Bulk;
import dev.detent.sql.Dialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Reads the heads of all the lanes that concern one node, in one statement. It needs no lock. */
public final class Lookout {
  /** For the nodes that a job prefers. */
  private static final long PREFERENCE_MILLIS = 2_000;

  /** For the nodes that have more to spare than this one. */
  private static final long RESTRAINT_MILLIS = 500;

  private static final int FIRST_LANE_COLUMN = 8;

  /** What the statement was built for. */
  private record View(String stamp, long nodeId, boolean restrained) {}

  private record Question(
      View view,
      Layout layout,
      List<Heads.Watch> shared,
      List<Heads.Watch> own,
      String sql,
      List<Object> arguments) {}

  private record Answer(String stamp, Heads heads) {}

  private final Dialect dialect;
  private final ClusterClock clock;
  private @Nullable Question last;

  public Lookout(Dialect dialect, ClusterClock clock) {
    this.dialect = dialect;
    this.clock = clock;
  }

  /** For one thread. */
  public Heads look(Handle handle, long nodeId, boolean restrained) {
    String stamp = last == null ? "" : last.view.stamp;
    while (true) {
      View view = new View(stamp, nodeId, restrained);
      Question question =
          (last != null && last.view.equals(view)) ? last : prepare(view, Layout.read(handle));
      last = question;
      long askedAt = System.nanoTime();
      Answer answer =
          Bulk.select(
                  handle, question.sql, row -> read(row, question), question.arguments.toArray())
              .get(0);
      clock.observe(answer.heads.now(), askedAt);
      if (answer.heads.ownState() == NodeState.DOWN) {
        throw new Visit.DeclaredDead();
      }
      if (answer.stamp.equals(stamp)) {
        return answer.heads;
      }
      stamp = answer.stamp;
    }
  }

  private Question prepare(View view, Layout layout) {
    boolean up = layout.nodes().stream().anyMatch(node -> node.id() == view.nodeId);
    List<Heads.Watch> shared =
        up
            ? layout.lanes().stream().flatMap(lane -> watch(lane, layout, view).stream()).toList()
            : List.of();
    List<Heads.Watch> own =
        layout.pools().stream()
            .map(
                pool ->
                    new Heads.Watch(
                        QuartzTrigger.nodeLane(view.nodeId, pool),
                        pool,
                        up ? Heads.Duty.CLAIM : Heads.Duty.EVACUATE,
                        0))
            .toList();
    List<String> columns =
        new ArrayList<>(
            List.of(
                dialect.now(),
                "(SELECT state FROM node WHERE id = " + view.nodeId + ")",
                Layout.STAMP));
    List<Object> arguments = new ArrayList<>();
    for (String lane :
        List.of(
            QuartzTrigger.stopsLane(view.nodeId),
            QuartzTrigger.SCHEDULES,
            QuartzTrigger.RELEASES,
            QuartzTrigger.PARENTS)) {
      columns.add(QuartzTriggers.earliest(0));
      arguments.add(lane);
    }
    for (Heads.Watch watch : shared) {
      for (Priority priority : Priority.values()) {
        columns.add(QuartzTriggers.earliest(priority.rank()));
        arguments.add(watch.lane());
      }
    }
    // All in a node's own lane is due, so its first priority says enough.
    for (Heads.Watch watch : own) {
      columns.add(QuartzTriggers.firstRank());
      arguments.add(watch.lane());
    }
    return new Question(
        view, layout, shared, own, "SELECT " + String.join(", ", columns), arguments);
  }

  /** Empty for a lane that is other nodes' business. */
  private static Optional<Heads.Watch> watch(Lane lane, Layout layout, View view) {
    List<UpNode> eligible = lane.eligible(layout.nodes());
    if (eligible.isEmpty()) {
      return Optional.of(new Heads.Watch(lane.name(), lane.pool(), Heads.Duty.SET_ASIDE, 0));
    }
    Predicate<UpNode> isThis = node -> node.id() == view.nodeId;
    long headStart =
        (lane.preferred(eligible).stream().anyMatch(isThis) ? 0 : PREFERENCE_MILLIS)
            + ((view.restrained && eligible.size() > 1) ? RESTRAINT_MILLIS : 0);
    return eligible.stream()
        .filter(isThis)
        .findAny()
        .map(node -> new Heads.Watch(lane.name(), lane.pool(), Heads.Duty.CLAIM, headStart));
  }

  private static Answer read(ResultSet row, Question question) throws SQLException {
    List<Heads.Front> fronts = new ArrayList<>();
    int column = FIRST_LANE_COLUMN;
    for (Heads.Watch watch : question.shared) {
      for (Priority priority : Priority.values()) {
        long time = time(row, column++);
        if (time != Long.MAX_VALUE) {
          fronts.add(new Heads.Front(watch, priority, time));
        }
      }
    }
    for (Heads.Watch watch : question.own) {
      Integer rank = row.getObject(column++, Integer.class);
      if (rank != null) {
        fronts.add(new Heads.Front(watch, Priority.ofRank(rank), 0));
      }
    }
    NodeState state =
        Words.parse("state", requireNonNullElse(row.getString(2), "down"), NodeState.class);
    return new Answer(
        row.getString(3),
        new Heads(
            row.getLong(1),
            state,
            question.layout,
            time(row, 4),
            time(row, 5),
            time(row, 6),
            time(row, 7),
            fronts));
  }

  private static long time(ResultSet row, int column) throws SQLException {
    return requireNonNullElse(row.getObject(column, Long.class), Long.MAX_VALUE);
  }
}
