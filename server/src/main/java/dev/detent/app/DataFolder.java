package dev.detent.app;

import dev.detent.problem.Problem;
import dev.detent.secret.SecretCipher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/** The node's own files, which no other user of the machine may read. */
record DataFolder(Path path) {
  void create() {
    try {
      Files.createDirectories(path, ownerOnly("rwx------"));
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  Path jarCache() {
    return path.resolve("jars");
  }

  Path passwordFile() {
    return path.resolve("admin-password");
  }

  void keepPassword(String password) {
    keep(passwordFile(), password);
  }

  /** The key for the embedded database's secrets, which the first call makes. */
  SecretCipher secretCipher() {
    Path file = path.resolve("secret-key");
    if (Files.notExists(file)) {
      keep(file, SecretCipher.randomKey());
    }
    try {
      return new SecretCipher(Files.readString(file));
    } catch (IOException | Problem e) {
      throw Problem.unavailable("Cannot read a key from " + file + ": " + e, e);
    }
  }

  /** A crash leaves the whole file or none. */
  private void keep(Path file, String line) {
    try {
      Path partial = Files.createTempFile(path, null, null, ownerOnly("rw-------"));
      Files.writeString(partial, line + "\n", StandardOpenOption.SYNC);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  private FileAttribute<?>[] ownerOnly(String permissions) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
        }
        : new FileAttribute<?>[0];
  }

  private Problem unusable(IOException e) {
    return Problem.unavailable(
        "Cannot write to the data folder " + path + " (DETENT_DATA_DIR): " + e, e);
  }
}
