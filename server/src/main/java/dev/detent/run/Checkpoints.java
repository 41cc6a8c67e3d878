package dev.detent.run;

import dev.detent.loop.Loop;
import dev.detent.problem.Problem;
import dev.detent.sql.Bulk;
import dev.detent.sql.Column;
import dev.detent.sql.Database;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import org.jdbi.v3.core.Handle;

/** Stores the checkpoints of this node's attempts, many to a commit, on a thread of its own. */
public final class Checkpoints implements AutoCloseable {
  private static final int CHARACTERS_PER_COMMIT = 4 * 1024 * 1024;

  private record Save(Outcome.AttemptId attempt, String json, CompletableFuture<Boolean> stored) {}

  private final Database database;
  private final Queue<Save> waiting = new ConcurrentLinkedQueue<>();
  private final Loop loop = new Loop("checkpoints", Duration.ofSeconds(1), this::storeWaiting);

  public Checkpoints(Database database) {
    this.database = database;
    loop.start();
  }

  /** Waits however long the database takes to come back. False if the attempt has been replaced. */
  public boolean save(Outcome.AttemptId attempt, String json) throws InterruptedException {
    Save save = new Save(attempt, json, new CompletableFuture<>());
    waiting.add(save);
    loop.wake();
    try {
      return save.stored.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("The checkpoint cannot be stored", e.getCause());
    }
  }

  @Override
  public void close() {
    loop.close();
  }

  private void storeWaiting() {
    while (!waiting.isEmpty()) {
      Map<Long, Save> batch = new LinkedHashMap<>();
      int characters = 0;
      for (Save save : waiting) {
        if (characters > CHARACTERS_PER_COMMIT
            || batch.putIfAbsent(save.attempt.runId(), save) != null) {
          break;
        }
        characters += save.json.length();
      }
      store(List.copyOf(batch.values()));
      batch.forEach((runId, save) -> waiting.remove());
    }
  }

  private void store(List<Save> saves) {
    try {
      Map<Long, Integer> live = database.write(handle -> write(handle, saves));
      saves.forEach(
          save ->
              save.stored.complete(
                  live.getOrDefault(save.attempt.runId(), 0) == save.attempt.number()));
    } catch (Problem outage) {
      // They stay in line, and the next pass tries again.
      throw outage;
    } catch (RuntimeException e) {
      saves.forEach(save -> save.stored.completeExceptionally(e));
    }
  }

  /**
   * Returns the attempts that are live. Those that were written stay so, since their rows are
   * locked.
   */
  private static Map<Long, Integer> write(Handle handle, List<Save> saves) {
    Bulk.update(
        handle,
        "run",
        saves,
        save -> save.attempt.runId(),
        List.of(new Column<>("checkpoint", Save::json)),
        List.of(
            new Column<>("running", save -> true),
            new Column<>("attempt", save -> save.attempt.number())));
    return RunRows.liveAttempts(handle, saves.stream().map(save -> save.attempt.runId()).toList());
  }
}
