package dev.detent.app;

import dev.detent.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    try {
      Files.deleteIfExists(passwordFile());
      Files.createFile(passwordFile(), ownerOnly("rw-------"));
      Files.writeString(passwordFile(), password + "\n", StandardOpenOption.SYNC);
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
