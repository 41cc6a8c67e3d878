package dev.detent.log;

import dev.detent.run.RunRows;
import dev.detent.sql.Bulk;
import dev.detent.sql.Column;
import dev.detent.sql.Database;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** The table of log chunks. */
public final class RunLogs {
  private static final int CHUNKS_PER_READ = 32;

  private static final List<Column<LogChunk>> COLUMNS =
      List.of(
          new Column<>("run_id", LogChunk::runId),
          new Column<>("attempt", chunk -> chunk.position().attempt()),
          new Column<>("sequence", chunk -> chunk.position().sequence()),
          new Column<>("content", LogChunk::content));

  private final Database database;

  public RunLogs(Database database) {
    this.database = database;
  }

  /** The next few chunks: none at the end of what is stored so far. */
  public List<LogChunk> after(long runId, LogChunk.Position position) {
    return database.read(
        handle ->
            handle
                .select(
                    """
                    SELECT attempt, sequence, content FROM run_log
                    WHERE run_id = ? AND attempt >= ? AND (attempt > ? OR sequence > ?)
                    ORDER BY run_id, attempt, sequence LIMIT ?
                    """,
                    runId,
                    position.attempt(),
                    position.attempt(),
                    position.sequence(),
                    CHUNKS_PER_READ)
                .map(
                    (row, context) ->
                        new LogChunk(
                            runId,
                            new LogChunk.Position(row.getInt(1), row.getInt(2)),
                            row.getBytes(3)))
                .list());
  }

  /** Safe to repeat. Drops the chunks of attempts that were settled without their node. */
  static int insert(Handle handle, List<LogChunk> chunks) {
    Map<Long, Integer> live =
        RunRows.liveAttempts(handle, chunks.stream().map(LogChunk::runId).toList());
    List<LogChunk> wanted =
        chunks.stream()
            .filter(chunk -> live.getOrDefault(chunk.runId(), 0) == chunk.position().attempt())
            .toList();
    Bulk.insert(handle, "INSERT IGNORE INTO run_log", COLUMNS, wanted);
    return wanted.size();
  }
}
