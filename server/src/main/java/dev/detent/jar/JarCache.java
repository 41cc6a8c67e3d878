package dev.detent.jar;

import dev.detent.problem.Problem;
import dev.detent.sql.Sha256;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** This node's copies of JARs. Losing the folder loses nothing. */
final class JarCache {
  /** By age, since nodes may share the folder, and one that is killed leaves its files behind. */
  private static final Duration KEPT_UNUSED = Duration.ofHours(1);

  private final Path folder;
  private final JarChunks chunks;

  JarCache(Path folder, JarChunks chunks) {
    this.folder = folder;
    this.chunks = chunks;
  }

  IncomingJar newIncoming() throws IOException {
    return new IncomingJar(folder);
  }

  /** This node's copy, with its hash checked. */
  Path fetch(JarVersion jar) {
    // The JDK shares an open JAR among all who name its path, and closes it with the first of their
    // class loaders. So the same bytes in two versions are two files.
    Path file = folder.resolve(Sha256.of(jar.id() + jar.sha256()) + ".jar");
    try {
      if (!markUsed(file) || !Sha256.of(file).equals(jar.sha256())) {
        download(jar, file);
      }
      return file;
    } catch (IOException e) {
      throw cannotKeep(e);
    }
  }

  List<Path> classPath(JarVersion jar) {
    try {
      return BootLayout.classPath(fetch(jar));
    } catch (IOException e) {
      throw cannotKeep(e);
    }
  }

  /** False if the file is not there. */
  static boolean markUsed(Path file) {
    return file.toFile().setLastModified(System.currentTimeMillis());
  }

  void deleteUnused() {
    long cutOff = Instant.now().minus(KEPT_UNUSED).toEpochMilli();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(Files.createDirectories(folder))) {
      for (Path file : files) {
        if (Files.isRegularFile(file) && file.toFile().lastModified() < cutOff) {
          Files.deleteIfExists(file);
        }
      }
    } catch (IOException e) {
      throw cannotKeep(e);
    }
  }

  Problem cannotKeep(IOException cause) {
    return Problem.unavailable("This node cannot keep the JAR in " + folder + ": " + cause, cause);
  }

  private void download(JarVersion jar, Path file) throws IOException {
    try (IncomingJar incoming = newIncoming()) {
      chunks.copyTo(jar.sha256(), incoming);
      if (!incoming.sha256().equals(jar.sha256())) {
        throw Problem.conflict(
            "The database's copy of %s is damaged: its hash is not %s. Upload it again"
                .formatted(jar.id().inWords(), jar.sha256()));
      }
      incoming.keepAs(file);
    }
  }
}
