package dev.detent.jar;

import dev.detent.sql.Database;
import dev.detent.sql.SqlFailures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jdbi.v3.core.JdbiException;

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
      byte[] chunk;
      for (int sequence = 0; (chunk = content.readNBytes(CHUNK_SIZE)).length > 0; sequence++) {
        store(sha256, sequence, chunk);
      }
    }
  }

  void copyTo(String sha256, IncomingJar target) throws IOException {
    Optional<byte[]> chunk;
    for (int sequence = 0; (chunk = read(sha256, sequence)).isPresent(); sequence++) {
      target.append(chunk.get(), chunk.get().length);
    }
  }

  private void store(String sha256, int sequence, byte[] chunk) {
    String insert = "INSERT INTO jar_chunk (sha256, sequence, content) VALUES (?, ?, ?)";
    try {
      database.write(handle -> handle.execute(insert, sha256, sequence, chunk));
    } catch (JdbiException e) {
      // A duplicate is the same piece, from another upload of these bytes.
      if (!SqlFailures.isDuplicateKey(e)) {
        throw e;
      }
    }
  }

  private Optional<byte[]> read(String sha256, int sequence) {
    String query = "SELECT content FROM jar_chunk WHERE sha256 = ? AND sequence = ?";
    return database.read(
        handle -> handle.select(query, sha256, sequence).mapTo(byte[].class).findOne());
  }
}
