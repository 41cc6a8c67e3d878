package dev.detent.run;

import dev.detent.sql.Bulk;
import dev.detent.sql.Column;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * An attempt that was told to stop and goes on.
 *
 * @param note why it was told to
 * @param stack where its thread was when it was found stuck
 */
public record StuckAttempt(long runId, int attempt, String note, String stack, long since) {

  /** Replaces what the node said before. Readers ignore an entry whose attempt has been settled. */
  public static int report(Handle handle, long nodeId, List<StuckAttempt> attempts) {
    handle.execute("DELETE FROM stuck_attempt WHERE node_id = ?", nodeId);
    Bulk.insert(
        handle,
        "INSERT INTO stuck_attempt",
        List.of(
            new Column<>("node_id", stuck -> nodeId),
            new Column<>("run_id", StuckAttempt::runId),
            new Column<>("attempt", StuckAttempt::attempt),
            new Column<>("note", StuckAttempt::note),
            new Column<>("stack", StuckAttempt::stack),
            new Column<>("since", StuckAttempt::since)),
        attempts);
    return attempts.size();
  }

  public static Optional<StuckAttempt> find(Handle handle, long nodeId, long runId, int attempt) {
    return handle
        .select(
            "SELECT note, stack, since FROM stuck_attempt WHERE node_id = ? AND run_id = ? AND attempt = ?",
            nodeId,
            runId,
            attempt)
        .map(
            (row, context) ->
                new StuckAttempt(
                    runId, attempt, row.getString(1), row.getString(2), row.getLong(3)))
        .findOne();
  }
}
