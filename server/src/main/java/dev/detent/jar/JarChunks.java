package dev.detent.jar;

import dev.detent.sql.Bulk;
import dev.detent.sql.Database;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * The bytes of JARs in the database, by hash. Each piece borrows a connection of its own, so a
 * large JAR holds none for long. No version names a hash until all its pieces are there.
 */
final class JarChunks {
  private static final int CHUNK_SIZE = 1 << 20;

  /** Longer than an upload takes from its first piece to its version. */
  private static final Duration KEPT_UNNAMED = Duration.ofHours(1);

  private final Database database;

  JarChunks(Database database) {
    this.database = database;
  }

  void store(String sha256, Path file) throws IOException {
    try (InputStream content = Files.newInputStream(file)) {
      long size = Files.size(file);
      for (int sequence = 0; (long) sequence * CHUNK_SIZE < size; sequence++) {
        store(sha256, sequence, content.readNBytes(CHUNK_SIZE));
      }
    }
  }

  void copyTo(String sha256, IncomingJar target) throws IOException {
    for (int sequence = 0; ; sequence++) {
      Optional<byte[]> chunk = read(sha256, sequence);
      if (chunk.isEmpty()) {
        return;
      }
      target.append(chunk.get(), chunk.get().length);
    }
  }

  /**
   * Deletes what no version names: the bytes of deleted versions, and of uploads that broke off.
   */
  void deleteUnnamed() {
    record Piece(String sha256, int sequence) {}
    long cutOff = database.read(database::now) - KEPT_UNNAMED.toMillis();
    String query =
        """
        SELECT sha256, sequence FROM jar_chunk
        WHERE stored_at < ? AND sha256 NOT IN (SELECT sha256 FROM jar_version)
        """;
    // The age is asked again, since an upload of the same bytes may have renewed the piece.
    String delete = "DELETE FROM jar_chunk WHERE sha256 = ? AND sequence = ? AND stored_at < ?";
    for (Piece piece :
        database.read(
            handle ->
                Bulk.select(
                    handle, query, row -> new Piece(row.getString(1), row.getInt(2)), cutOff))) {
      database.write(handle -> handle.execute(delete, piece.sha256, piece.sequence, cutOff));
    }
  }

  private void store(String sha256, int sequence, byte[] chunk) {
    // Writing over a piece that is there lets a repeated upload mend a damaged one.
    String upsert =
        """
        INSERT INTO jar_chunk (sha256, sequence, stored_at, content) VALUES (?, ?, ?, ?)
        ON DUPLICATE KEY UPDATE stored_at = VALUES(stored_at), content = VALUES(content)
        """;
    database.write(handle -> handle.execute(upsert, sha256, sequence, database.now(handle), chunk));
  }

  private Optional<byte[]> read(String sha256, int sequence) {
    String query = "SELECT content FROM jar_chunk WHERE sha256 = ? AND sequence = ?";
    return database.read(
        handle -> handle.select(query, sha256, sequence).mapTo(byte[].class).findOne());
  }
}
