package dev.detent.log;

import dev.detent.loop.Loop;
import dev.detent.secret.SecretMask;
import dev.detent.sql.Connections;
import dev.detent.sql.Database;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Stores what all of this node's attempts have logged, many to a commit. */
public final class LogWriter implements AutoCloseable {
  private static final int BYTES_PER_COMMIT = 4 * 1024 * 1024;

  private final Connections connection;
  private final Set<AttemptLog> active = ConcurrentHashMap.newKeySet();
  private final Loop loop;

  public LogWriter(Database database) {
    this.connection = database.reserve("logs");
    this.loop = new Loop("log-writer", Duration.ofMillis(200), this::storeAll).start();
  }

  public AttemptLog open(long runId, int attempt, SecretMask mask) {
    return new AttemptLog(this, runId, attempt, mask);
  }

  @Override
  public void close() {
    loop.close();
  }

  void watch(AttemptLog log) {
    active.add(log);
  }

  void forget(AttemptLog log) {
    active.remove(log);
  }

  void hurry() {
    loop.wake();
  }

  private void storeAll() {
    Iterator<AttemptLog> logs = active.iterator();
    while (logs.hasNext()) {
      Map<AttemptLog, List<LogChunk>> batch = new HashMap<>();
      int bytes = 0;
      while (logs.hasNext() && bytes < BYTES_PER_COMMIT) {
        AttemptLog log = logs.next();
        List<LogChunk> chunks = log.unstoredChunks();
        batch.put(log, chunks);
        bytes += chunks.stream().mapToInt(chunk -> chunk.content().length).sum();
      }
      if (bytes > 0) {
        store(batch);
      }
    }
  }

  private void store(Map<AttemptLog, List<LogChunk>> batch) {
    List<LogChunk> chunks = batch.values().stream().flatMap(List::stream).toList();
    connection.transaction(handle -> RunLogs.insert(handle, chunks));
    batch.forEach((log, stored) -> log.stored(stored.size()));
  }
}
