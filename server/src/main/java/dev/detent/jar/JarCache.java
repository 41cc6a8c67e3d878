package dev.detent.jar;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.UUID;

/** This node's copies of JARs. Losing the folder loses nothing. */
final class JarCache {
  private static final Duration ABANDONED_AFTER = Duration.ofDays(1);

  private final Path folder;
  private final JarChunks chunks;

  JarCache(Path folder, JarChunks chunks) {
    this.folder = folder;
    this.chunks = chunks;
  }

  IncomingJar newIncoming() throws IOException {
    deleteAbandoned();
    return new IncomingJar(folder);
  }

  Path fetch(JarVersion jar) {
    // The JDK shares an open JAR among all who name its path, and closes it with the first of their
    // class loaders. So the same bytes under two names are two files.
    String owner = jar.id().namespace() + "/" + jar.id().name();
    Path file =
        folder.resolve(jar.sha256() + "-" + UUID.nameUUIDFromBytes(owner.getBytes(UTF_8)) + ".jar");
    try {
      if (!Files.exists(file) || !sha256(file).equals(jar.sha256())) {
        download(jar, file);
      }
      return file;
    } catch (IOException e) {
      throw Problem.unavailable("This node cannot keep the JAR in " + folder + ": " + e, e);
    }
  }

  private void download(JarVersion jar, Path file) throws IOException {
    try (IncomingJar incoming = newIncoming()) {
      chunks.copyTo(jar.sha256(), incoming);
      if (!incoming.sha256().equals(jar.sha256())) {
        throw Problem.conflict(
            "The database's copy of version %d of the JAR %s is damaged: its hash is not %s. Upload it again"
                .formatted(jar.id().version(), Wording.quote(jar.id().name()), jar.sha256()));
      }
      incoming.keepAs(file);
    }
  }

  /** A node that is killed leaves its partial files behind. */
  private void deleteAbandoned() throws IOException {
    long cutOff = Instant.now().minus(ABANDONED_AFTER).toEpochMilli();
    try (DirectoryStream<Path> partial =
        Files.newDirectoryStream(Files.createDirectories(folder), "*" + IncomingJar.SUFFIX)) {
      for (Path file : partial) {
        if (file.toFile().lastModified() < cutOff) {
          Files.deleteIfExists(file);
        }
      }
    }
  }

  private static String sha256(Path file) throws IOException {
    MessageDigest digest = IncomingJar.newDigest();
    try (InputStream content = new DigestInputStream(Files.newInputStream(file), digest)) {
      content.transferTo(OutputStream.nullOutputStream());
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
