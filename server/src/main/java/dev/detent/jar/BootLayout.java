package dev.detent.jar;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Where a Spring Boot JAR keeps its classes and libraries, and how they become a class path. */
final class BootLayout {
  static final String CLASSES = "BOOT-INF/classes/";
  private static final String LIBRARIES = "BOOT-INF/lib/";

  @FunctionalInterface
  private interface Writing {
    void to(OutputStream file) throws IOException;
  }

  private BootLayout() {}

  static boolean isLibrary(String path) {
    return path.startsWith(LIBRARIES) && path.endsWith(".jar");
  }

  /**
   * A plain JAR is its own class path. A Spring Boot JAR's parts are written beside it, under names
   * that start with its own and owe nothing to its entries.
   */
  static List<Path> classPath(Path file) throws IOException {
    List<Path> classPath = new ArrayList<>();
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      List<JarEntry> classes =
          jar.stream()
              .filter(entry -> entry.getName().startsWith(CLASSES))
              .filter(entry -> !entry.getName().equals(CLASSES))
              .toList();
      if (!classes.isEmpty()) {
        classPath.add(writeBeside(file, classPath.size(), target -> repack(jar, classes, target)));
      }
      // Spring Boot leaves most of the application's META-INF at the top.
      classPath.add(file);
      for (JarEntry library : jar.stream().filter(entry -> isLibrary(entry.getName())).toList()) {
        classPath.add(writeBeside(file, classPath.size(), target -> copy(jar, library, target)));
      }
    }
    return classPath;
  }

  private static Path writeBeside(Path jar, int number, Writing writing) throws IOException {
    Path whole = jar.resolveSibling(jar.getFileName() + "." + number + ".jar");
    // Another node may be reading the same file, if the two share a data folder.
    Path partial = Files.createTempFile(jar.getParent(), null, IncomingJar.SUFFIX);
    try {
      try (OutputStream target = new BufferedOutputStream(Files.newOutputStream(partial))) {
        writing.to(target);
      }
      return Files.move(partial, whole, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private static void repack(JarFile jar, List<JarEntry> classes, OutputStream target)
      throws IOException {
    Set<String> written = new HashSet<>();
    try (ZipOutputStream zip = new ZipOutputStream(target)) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (JarEntry entry : classes) {
        if (written.add(entry.getName())) {
          ZipEntry moved = new ZipEntry(entry.getName().substring(CLASSES.length()));
          moved.setTime(0);
          zip.putNextEntry(moved);
          copy(jar, entry, zip);
        }
      }
    }
  }

  private static void copy(JarFile jar, JarEntry entry, OutputStream target) throws IOException {
    try (InputStream content = jar.getInputStream(entry)) {
      content.transferTo(target);
    }
  }
}
