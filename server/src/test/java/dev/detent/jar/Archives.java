package dev.detent.jar;

import dev.detent.sql.Database;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Takes JARs apart and puts them together. */
public final class Archives {
  private Archives() {}

  public static Map<String, byte[]> entries(byte[] jar) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(jar))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        entries.put(entry.getName(), zip.readAllBytes());
      }
    }
    return entries;
  }

  public static byte[] pack(Map<String, byte[]> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.setLevel(1);
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        ZipEntry header = new ZipEntry(entry.getKey());
        header.setTime(0);
        zip.putNextEntry(header);
        zip.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }

  public static byte[] with(byte[] jar, String path, byte[] content) throws IOException {
    Map<String, byte[]> entries = entries(jar);
    entries.put(path, content);
    return pack(entries);
  }

  /** Bundles the libraries that these classes come from, as a shaded JAR does. */
  public static byte[] shade(byte[] jar, Class<?>... libraries) throws Exception {
    List<Path> files = new ArrayList<>();
    for (Class<?> library : libraries) {
      files.add(Path.of(library.getProtectionDomain().getCodeSource().getLocation().toURI()));
    }
    return shade(jar, files);
  }

  public static byte[] shade(byte[] jar, List<Path> libraries) throws IOException {
    Map<String, byte[]> entries = entries(jar);
    for (Path library : libraries) {
      entries(Files.readAllBytes(library)).forEach(entries::putIfAbsent);
    }
    return pack(entries);
  }

  /** Lays an application out as Spring Boot does. */
  public static byte[] boot(byte[] application, byte[]... libraries) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    for (byte[] library : libraries) {
      entries.put("BOOT-INF/lib/library-" + entries.size() + ".jar", library);
    }
    entries(application)
        .forEach((path, content) -> entries.put("BOOT-INF/classes/" + path, content));
    return pack(entries);
  }

  /** Stores a version in the namespace {@code default}, with no node. */
  public static JarVersion upload(Database database, Jars jars, String name, InputStream jar) {
    return jars.receive(
        jar,
        upload -> {
          upload.store();
          return database.write(
              handle -> {
                JarChanges changes = new JarChanges(handle, "default", name, 0, "admin");
                JarVersion version = changes.add(upload);
                changes.activate(version.id().version(), JarChange.Action.ACTIVATED);
                return version;
              });
        });
  }
}
