package dev.detent.run;

import dev.detent.sql.Bulk;
import dev.detent.sql.Column;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/**
 * How far an attempt has got.
 *
 * @param fraction from 0 to 1
 */
public record Progress(long runId, int attempt, double fraction) {
  /** Replaces what the node said before. */
  public static int report(Handle handle, long nodeId, Collection<Progress> attempts) {
    handle.execute("DELETE FROM progress WHERE node_id = ?", nodeId);
    Bulk.insert(
        handle,
        "INSERT INTO progress",
        List.of(
            new Column<>("node_id", each -> nodeId),
            new Column<>("run_id", Progress::runId),
            new Column<>("attempt", Progress::attempt),
            new Column<>("fraction", Progress::fraction)),
        List.copyOf(attempts));
    return attempts.size();
  }

  /** By run, for the attempts under way. A parent has the sum of its shards' fractions. */
  public static Map<Long, Double> live(Handle handle) {
    record Row(Progress progress, long parentId) {}
    Map<Long, Double> fractions = new HashMap<>();
    for (Row row :
        Bulk.select(
            handle,
            """
            SELECT /*+ JOIN_ORDER(p, r) */ r.id, r.attempt, p.fraction, CASE WHEN r.shard_index IS NULL THEN 0 ELSE r.parent_id END
            FROM progress p JOIN run r ON r.id = p.run_id WHERE r.running AND r.attempt = p.attempt
            """,
            row ->
                new Row(
                    new Progress(row.getLong(1), row.getInt(2), row.getDouble(3)),
                    row.getLong(4)))) {
      fractions.put(row.progress.runId, row.progress.fraction);
      fractions.merge(row.parentId, row.progress.fraction, Double::sum);
    }
    return fractions;
  }
}
