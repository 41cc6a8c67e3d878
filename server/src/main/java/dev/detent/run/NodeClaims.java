package dev.detent.run;

import static java.util.Objects.requireNonNullElse;

import dev.detent.sql.Bulk;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * Which runs each node has under way, with the slots that they hold. Only the holder of the
 * cluster's lock writes it.
 */
public final class NodeClaims {
  /** Parents have no node, and are listed under this id. */
  public static final long PARENTS = 0;

  private static final int ENTRY_BYTES = Long.BYTES + Slots.BYTES;

  private NodeClaims() {}

  public static void open(Handle handle, long nodeId) {
    handle.execute(
        "INSERT INTO node_claims (node_id, visit, runs) VALUES (?, 0, ?)", nodeId, new byte[0]);
  }

  /** False if the node was declared dead, and so may write nothing. */
  public static boolean record(Handle handle, long nodeId, long visit, Map<Long, Slots> runs) {
    return Bulk.execute(
            handle,
            "UPDATE node_claims SET visit = ?, runs = ? WHERE node_id = ?",
            visit,
            pack(runs),
            nodeId)
        == 1;
  }

  /** Returns the slots of those that end. */
  public static Map<Long, Slots> changeParents(
      Handle handle, Map<Long, Slots> opening, List<Long> ending) {
    if (opening.isEmpty() && ending.isEmpty()) {
      return Map.of();
    }
    Map<Long, Slots> parents = of(handle, PARENTS);
    parents.putAll(opening);
    Map<Long, Slots> freed = new HashMap<>();
    ending.forEach(id -> freed.put(id, requireNonNullElse(parents.remove(id), Slots.NONE)));
    Bulk.execute(
        handle,
        "REPLACE INTO node_claims (node_id, visit, runs) VALUES (?, 0, ?)",
        PARENTS,
        pack(parents));
    return freed;
  }

  /** Empty if the node was declared dead. */
  public static Optional<Long> lastVisit(Handle handle, long nodeId) {
    return handle
        .select("SELECT visit FROM node_claims WHERE node_id = ?", nodeId)
        .mapTo(long.class)
        .findOne();
  }

  /** Takes a node's runs from it, for good. */
  public static Map<Long, Slots> close(Handle handle, long nodeId) {
    Map<Long, Slots> runs = of(handle, nodeId);
    handle.execute("DELETE FROM node_claims WHERE node_id = ?", nodeId);
    return runs;
  }

  /** The nodes that have not been taken over. */
  public static List<Long> nodeIds(Handle handle) {
    return Bulk.select(
        handle,
        "SELECT node_id FROM node_claims WHERE node_id <> " + PARENTS,
        row -> row.getLong(1));
  }

  public static Map<Long, Slots> of(Handle handle, long nodeId) {
    return read(handle, "WHERE node_id = " + nodeId);
  }

  public static Map<Long, Slots> all(Handle handle) {
    return read(handle, "");
  }

  private static byte[] pack(Map<Long, Slots> runs) {
    ByteBuffer packed = ByteBuffer.allocate(runs.size() * ENTRY_BYTES);
    runs.forEach((runId, slots) -> slots.writeTo(packed.putLong(runId)));
    return packed.array();
  }

  private static Map<Long, Slots> read(Handle handle, String condition) {
    Map<Long, Slots> runs = new HashMap<>();
    for (ByteBuffer packed :
        Bulk.select(
            handle,
            "SELECT runs FROM node_claims " + condition,
            row -> ByteBuffer.wrap(row.getBytes(1)))) {
      while (packed.remaining() >= ENTRY_BYTES) {
        runs.put(packed.getLong(), Slots.read(packed));
      }
    }
    return runs;
  }
}
