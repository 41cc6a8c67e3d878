package dev.detent.jar;

import dev.detent.sql.Database;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The bytes of JARs in the database, by hash. Each piece borrows a connection of its own, so a
 * large JAR holds none for long. No version names a hash until all its pieces are there.
 */
final class JarChunks {
  private static final int CHUNK_SIZE = 1 << 20;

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

  private void store(String sha256, int sequence, byte[] chunk) {
    // Writing over a piece that is there lets a repeated upload mend a damaged one.
    String upsert =
        """
        INSERT INTO jar_chunk (sha256, sequence, content) VALUES (?, ?, ?)
        ON DUPLICATE KEY UPDATE content = VALUES(content)
        """;
    database.write(handle -> handle.execute(upsert, sha256, sequence, chunk));
  }

  private Optional<byte[]> read(String sha256, int sequence) {
    String query = "SELECT content FROM jar_chunk WHERE sha256 = ? AND sequence = ?";
    return database.read(
        handle -> handle.select(query, sha256, sequence).mapTo(byte[].class).findOne());
  }
}
