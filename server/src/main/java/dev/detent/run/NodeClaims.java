package dev.detent.run;

import dev.detent.sql.Bulk;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/**
 * Which runs each node has under way, as a map from a run's id to its job's slot. Only the holder
 * of the cluster's lock writes it.
 */
public final class NodeClaims {
  private NodeClaims() {}

  public static void open(Handle handle, long nodeId) {
    handle.execute(
        "INSERT INTO node_claims (node_id, visit, runs) VALUES (?, 0, ?)", nodeId, new byte[0]);
  }

  /** False if the node was declared dead, and so may write nothing. */
  public static boolean record(Handle handle, long nodeId, long visit, Map<Long, Long> runs) {
    ByteBuffer packed = ByteBuffer.allocate(runs.size() * 2 * Long.BYTES);
    runs.forEach((runId, slot) -> packed.putLong(runId).putLong(slot));
    return Bulk.execute(
            handle,
            "UPDATE node_claims SET visit = ?, runs = ? WHERE node_id = ?",
            visit,
            packed.array(),
            nodeId)
        == 1;
  }

  /** Empty if the node was declared dead. */
  public static Optional<Long> lastVisit(Handle handle, long nodeId) {
    return handle
        .select("SELECT visit FROM node_claims WHERE node_id = ?", nodeId)
        .mapTo(long.class)
        .findOne();
  }

  /** Takes a node's runs from it, for good. */
  public static Set<Long> close(Handle handle, long nodeId) {
    Set<Long> runIds = read(handle, "WHERE node_id = " + nodeId).keySet();
    handle.execute("DELETE FROM node_claims WHERE node_id = ?", nodeId);
    return runIds;
  }

  public static Map<Long, Long> all(Handle handle) {
    return read(handle, "");
  }

  private static Map<Long, Long> read(Handle handle, String condition) {
    Map<Long, Long> runs = new HashMap<>();
    for (ByteBuffer packed :
        Bulk.select(
            handle,
            "SELECT runs FROM node_claims " + condition,
            row -> ByteBuffer.wrap(row.getBytes(1)))) {
      while (packed.remaining() >= 2 * Long.BYTES) {
        runs.put(packed.getLong(), packed.getLong());
      }
    }
    return runs;
  }
}
