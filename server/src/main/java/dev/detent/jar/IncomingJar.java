package dev.detent.jar;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import dev.detent.sql.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;

/** A JAR on its way to this node: a temporary file that is hashed as it grows. */
final class IncomingJar implements AutoCloseable {
  static final String SUFFIX = ".part";
  static final int MAX_MEGABYTES = 512;

  private final Path file;
  private final OutputStream content;
  private final MessageDigest digest = Sha256.newDigest();
  private long size;

  IncomingJar(Path folder) throws IOException {
    this.file = Files.createTempFile(Files.createDirectories(folder), null, SUFFIX);
    this.content = Files.newOutputStream(file);
  }

  /** Takes a client's upload. An {@code IOException} is this node's fault, not the client's. */
  void receive(InputStream body) throws IOException {
    byte[] buffer = new byte[64 * 1024];
    for (int length; (length = read(body, buffer)) >= 0; ) {
      if (size + length > (long) MAX_MEGABYTES << 20) {
        throw Problem.of(
            Problem.Kind.TOO_LARGE,
            "A JAR may be up to " + MAX_MEGABYTES + " MB, and this one is larger");
      }
      append(buffer, length);
    }
  }

  void append(byte[] bytes, int length) throws IOException {
    content.write(bytes, 0, length);
    digest.update(bytes, 0, length);
    size += length;
  }

  Path file() {
    return file;
  }

  long size() {
    return size;
  }

  /** To be called once, after the last byte. */
  String sha256() {
    return Sha256.finish(digest);
  }

  void keepAs(Path target) throws IOException {
    content.close();
    Files.move(file, target, ATOMIC_MOVE);
  }

  /** Also deletes what was unpacked beside the file. */
  @Override
  public void close() throws IOException {
    try {
      content.close();
    } finally {
      try (DirectoryStream<Path> its =
          Files.newDirectoryStream(file.getParent(), file.getFileName() + "*")) {
        for (Path each : its) {
          Files.deleteIfExists(each);
        }
      }
    }
  }

  private int read(InputStream body, byte[] buffer) {
    try {
      return body.read(buffer);
    } catch (IOException e) {
      throw Problem.invalid(
          "The upload broke off after " + size + " bytes: " + Wording.rootCause(e));
    }
  }
}
