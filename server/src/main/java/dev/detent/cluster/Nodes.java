package dev.detent.cluster;

import dev.detent.json.Json;
import dev.detent.json.Words;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import dev.detent.sql.Bulk;
import dev.detent.sql.Database;
import dev.detent.sql.Page;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/** The table of nodes. All its times come from the database's clock. */
public final class Nodes {
  /** A node that has not checked in for this long is dead. */
  public static final Duration DEAD_AFTER = Duration.ofSeconds(10);

  /** No two live nodes have the same id modulo this, so it can tell their run ids apart. */
  public static final int SLOTS = 1024;

  private static final Duration LISTED_AFTER_GOING_DOWN = Duration.ofHours(1);
  private static final String LIVE = "state IN ('up', 'draining')";

  /** A node that has not been marked down. A silent one has stopped checking in. */
  public record Peer(long id, boolean up, boolean silent, long seenAt, Load load) {}

  /**
   * What a node says as it checks in.
   *
   * @param fault why it could not start an attempt lately; empty if it could
   */
  public record Report(
      boolean ending, List<Node.PoolUse> pools, Load load, long clockSkew, String fault) {}

  private final Database database;
  private final String now;

  public Nodes(Database database) {
    this.database = database;
    this.now = database.dialect().now();
  }

  /** Needs the cluster's lock. Returns the new node's id. */
  public long join(Handle handle, NodeProfile profile, NodeState state) {
    Set<Long> takenSlots = new HashSet<>();
    live(handle).forEach(peer -> takenSlots.add(peer.id % SLOTS));
    if (takenSlots.size() == SLOTS) {
      throw Problem.conflict("A cluster has " + SLOTS + " live nodes at most");
    }
    long id = handle.select("SELECT COALESCE(MAX(id), 0) + 1 FROM node").mapTo(long.class).one();
    while (takenSlots.contains(id % SLOTS)) {
      id++;
    }
    handle.execute(
        """
        INSERT INTO node (id, name, tags, address, version, weight, workers, pools, state, started_at, checked_in_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, %1$s, %1$s)
        """
            .formatted(now),
        id,
        profile.name(),
        String.join(",", profile.tags()),
        profile.address(),
        profile.version(),
        profile.weight(),
        profile.workers(),
        Json.text(List.of(new Node.PoolUse(Lane.DEFAULT_POOL, profile.workers(), 0))),
        Words.of(state));
    return id;
  }

  /** False if the others have declared the node dead. It never undoes a drain. */
  public boolean checkIn(Handle handle, long id, Report report) {
    return Bulk.execute(
            handle,
            "UPDATE node SET checked_in_at = %s, pools = ?, cpu_percent = ?, heap_percent = ?, clock_skew = ?, fault = ?%s WHERE id = ? AND %s"
                .formatted(now, report.ending ? ", state = 'draining'" : "", LIVE),
            Json.text(report.pools),
            report.load.cpu(),
            report.load.heap(),
            report.clockSkew,
            report.fault,
            id)
        == 1;
  }

  public List<Peer> live(Handle handle) {
    return Bulk.select(
        handle,
        "SELECT id, state = 'up', "
            + silence()
            + ", "
            + now
            + ", cpu_percent, heap_percent FROM node WHERE "
            + LIVE,
        row ->
            new Peer(
                row.getLong(1), row.getBoolean(2), row.getBoolean(3), row.getLong(4), load(row)));
  }

  /** In the order of their ids. */
  public static List<UpNode> up(Handle handle) {
    return Bulk.select(
        handle,
        "SELECT id, name, tags, weight, workers FROM node WHERE state = 'up' ORDER BY id",
        row ->
            new UpNode(
                row.getLong(1),
                row.getString(2),
                Tags.split(row.getString(3)),
                row.getInt(4),
                row.getInt(5)));
  }

  /** Of all the nodes that are up. */
  static List<Node.PoolUse> poolUses(Handle handle) {
    return Bulk.select(handle, "SELECT pools FROM node WHERE state = 'up'", Nodes::pools).stream()
        .flatMap(List::stream)
        .toList();
  }

  public Node setState(Handle handle, long id, NodeState state) {
    int changed =
        handle.execute("UPDATE node SET state = ? WHERE id = ? AND " + LIVE, Words.of(state), id);
    Node node =
        Bulk.select(handle, "SELECT * FROM node WHERE id = ?", Nodes::read, id).stream()
            .findFirst()
            .orElseThrow(() -> notFound(Long.toString(id)));
    if (changed == 0) {
      throw Problem.conflict("Node " + id + " is down");
    }
    return node;
  }

  public static Problem notFound(String id) {
    return Problem.notFound("There is no node with the id " + Wording.quote(id));
  }

  /**
   * Marks a node as down, unless it has checked in meanwhile. On a database that is not shared,
   * every other node is gone, however lately it checked in.
   */
  public boolean declareDead(Handle handle, long id) {
    return handle.execute(
            "UPDATE node SET state = 'down', pools = '[]', cpu_percent = 0, heap_percent = 0 WHERE id = ? AND "
                + (database.dialect().isShared() ? silence() : LIVE),
            id)
        == 1;
  }

  public void leave(Handle handle, long id) {
    handle.execute(
        "UPDATE node SET state = 'down', pools = '[]', cpu_percent = 0, heap_percent = 0 WHERE id = ?",
        id);
  }

  public void markDrained(Handle handle, long id) {
    handle.execute("UPDATE node SET drained = TRUE WHERE id = ? AND " + LIVE, id);
  }

  public boolean hasDrained(Handle handle, long id) {
    return handle.select("SELECT drained FROM node WHERE id = ?", id).mapTo(boolean.class).one();
  }

  public Page<Node> list(long afterId, int limit) {
    List<Node> rows =
        database.read(
            handle ->
                handle
                    .select(
                        "SELECT * FROM node WHERE id > ? AND (%s OR checked_in_at > %s - ?) ORDER BY id LIMIT ?"
                            .formatted(LIVE, now),
                        afterId,
                        LISTED_AFTER_GOING_DOWN.toMillis(),
                        limit + 1)
                    .map((row, context) -> read(row))
                    .list());
    return Page.of(rows, limit, Node::id);
  }

  private String silence() {
    return LIVE + " AND checked_in_at < " + now + " - " + DEAD_AFTER.toMillis();
  }

  private static NodeState stateOf(String word) {
    return Words.parse("state", word, NodeState.class);
  }

  private static Node read(ResultSet row) throws SQLException {
    List<Node.PoolUse> pools = pools(row);
    return new Node(
        row.getString("id"),
        row.getString("name"),
        stateOf(row.getString("state")),
        Tags.split(row.getString("tags")),
        row.getInt("weight"),
        row.getString("address"),
        row.getString("version"),
        pools.stream().mapToInt(Node.PoolUse::workers).sum(),
        pools.stream().mapToInt(Node.PoolUse::busyWorkers).sum(),
        load(row),
        pools,
        Instant.ofEpochMilli(row.getLong("started_at")),
        Instant.ofEpochMilli(row.getLong("checked_in_at")));
  }

  private static Load load(ResultSet row) throws SQLException {
    return new Load(row.getInt("cpu_percent"), row.getInt("heap_percent"));
  }

  private static List<Node.PoolUse> pools(ResultSet row) throws SQLException {
    return Json.parse(row.getString("pools"))
        .valueStream()
        .map(
            pool ->
                new Node.PoolUse(
                    pool.get("name").asText(),
                    pool.get("workers").asInt(),
                    pool.get("busyWorkers").asInt()))
        .toList();
  }
}
