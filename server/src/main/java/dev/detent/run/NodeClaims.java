package dev.detent.run;

import dev.detent.sql.Bulk;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Which runs each node has under way. Only the holder of the cluster's lock writes it. */
public final class NodeClaims {
  private NodeClaims() {}

  public static void open(Handle handle, long nodeId) {
    handle.execute(
        "INSERT INTO node_claims (node_id, visit, run_ids) VALUES (?, 0, ?)", nodeId, new byte[0]);
  }

  /** False if the node was declared dead, and so may write nothing. */
  public static boolean record(Handle handle, long nodeId, long visit, Collection<Long> runIds) {
    return handle.execute(
            "UPDATE node_claims SET visit = ?, run_ids = ? WHERE node_id = ?",
            visit,
            RunIds.pack(runIds),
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
  public static List<Long> close(Handle handle, long nodeId) {
    List<Long> runIds = read(handle, "WHERE node_id = " + nodeId);
    handle.execute("DELETE FROM node_claims WHERE node_id = ?", nodeId);
    return runIds;
  }

  public static List<Long> all(Handle handle) {
    return read(handle, "");
  }

  private static List<Long> read(Handle handle, String condition) {
    return Bulk.select(
            handle,
            "SELECT run_ids FROM node_claims " + condition,
            row -> RunIds.unpack(row.getBytes(1)))
        .stream()
        .flatMap(List::stream)
        .toList();
  }
}
