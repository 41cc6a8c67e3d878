package dev.detent.shard;

import dev.detent.loop.Threads;
import dev.detent.problem.Problem;
import dev.detent.run.RunState;
import dev.detent.sql.Bulk;
import dev.detent.sql.Database;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Reads shards' results for reduce steps, on a thread that job code cannot interrupt. */
public final class ShardResults implements AutoCloseable {
  private static final int ROWS_PER_PAGE = 1_000;
  private static final int CHARACTERS_PER_PAGE = 2 * 1024 * 1024;
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(200);

  /** A shard that succeeded. Its item and result are JSON text. */
  public record Result(
      long id, int index, int count, @Nullable String item, @Nullable String result) {}

  private final Database database;
  private final ExecutorService reader =
      Executors.newSingleThreadExecutor(Threads.named("shard-results"));

  public ShardResults(Database database) {
    this.database = database;
  }

  /** The next page, by index, and none after the last. It waits for a database that is away. */
  public List<Result> after(long parentId, long shardId) throws InterruptedException {
    while (true) {
      try {
        return reader.submit(() -> database.read(handle -> page(handle, parentId, shardId))).get();
      } catch (ExecutionException e) {
        if (!(e.getCause() instanceof Problem)) {
          throw new IllegalStateException("The shards' results cannot be read", e.getCause());
        }
        Thread.sleep(BETWEEN_TRIES.toMillis());
      }
    }
  }

  @Override
  public void close() {
    reader.shutdown();
  }

  /** It asks for the sizes first, since each result may have a megabyte. */
  private static List<Result> page(Handle handle, long parentId, long shardId) {
    String shards = "r.shard_index >= 0 AND r.id > " + shardId;
    List<Integer> sizes =
        Bulk.select(
            handle,
            Children.query(
                "COALESCE(LENGTH(r.item), 0) + COALESCE(LENGTH(r.result), 0)",
                parentId,
                RunState.SUCCEEDED,
                shards,
                ROWS_PER_PAGE),
            row -> row.getInt(1));
    int rows = 0;
    for (int characters = 0; rows < sizes.size() && characters < CHARACTERS_PER_PAGE; rows++) {
      characters += sizes.get(rows);
    }
    if (rows == 0) {
      return List.of();
    }
    String columns =
        "r.id, r.shard_index, (SELECT shards FROM parent_run WHERE id = "
            + parentId
            + "), r.item, r.result";
    return Bulk.select(
        handle,
        Children.query(columns, parentId, RunState.SUCCEEDED, shards, rows),
        row ->
            new Result(
                row.getLong(1), row.getInt(2), row.getInt(3), row.getString(4), row.getString(5)));
  }
}
