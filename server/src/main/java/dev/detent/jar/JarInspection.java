package dev.detent.jar;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.objectweb.asm.ClassReader;

/** Reads every entry of an upload, and finds its job classes without running any of its code. */
final class JarInspection {
  static final int MAX_ENTRIES = 250_000;
  static final int MAX_UNPACKED_MEGABYTES = 2048;
  static final int MAX_CLASS_MEGABYTES = 16;

  /** A class file's major version is its Java release plus this. */
  private static final int MAJOR_VERSION_OFFSET = 44;

  private final ClassHierarchy hierarchy = new ClassHierarchy();
  private final byte[] buffer = new byte[64 * 1024];
  private long unpacked;

  private JarInspection() {}

  /** Sorted by name. Throws a problem unless the file is a sound JAR with a job in it. */
  static List<JobClass> jobClasses(Path file) throws IOException {
    JarInspection inspection = new JarInspection();
    try (JarFile jar = open(file)) {
      if (jar.size() > MAX_ENTRIES) {
        throw tooLarge(
            "A JAR may have up to " + MAX_ENTRIES + " entries, but this one has " + jar.size());
      }
      jar.stream().forEach(entry -> inspection.read(jar, entry));
      List<JobClass> classes = inspection.hierarchy.jobClasses();
      if (classes.isEmpty()) {
        throw Problem.invalid(
            jar.stream().anyMatch(entry -> entry.getName().startsWith("BOOT-INF/"))
                ? "This is a Spring Boot JAR, whose classes lie out of reach under BOOT-INF. Upload a plain or a shaded JAR"
                : "The JAR has no job class: a public class, not abstract, that implements org.quartz.Job or dev.detent.api.Job. Its superclasses must be in the JAR too");
      }
      return classes;
    }
  }

  private static JarFile open(Path file) throws IOException {
    try {
      return new JarFile(file.toFile());
    } catch (IOException e) {
      try (InputStream content = Files.newInputStream(file)) {
        throw Problem.invalid(
            Arrays.equals(content.readNBytes(2), "PK".getBytes(UTF_8))
                ? "The JAR is cut off or damaged after %d bytes: %s"
                    .formatted(Files.size(file), Wording.rootCause(e))
                : "This is not a JAR: its %d bytes are no ZIP archive. Send the file itself as the body, not a form"
                    .formatted(Files.size(file)));
      }
    }
  }

  private void read(JarFile jar, JarEntry entry) {
    String path = entry.getName();
    // Classes under META-INF/versions load only on a Java that is new enough for them.
    boolean isClass =
        path.endsWith(".class")
            && !path.startsWith("META-INF/")
            && !path.endsWith("module-info.class");
    try (CheckedInputStream content =
        new CheckedInputStream(jar.getInputStream(entry), new CRC32())) {
      byte[] classFile = isClass ? content.readNBytes(MAX_CLASS_MEGABYTES << 20) : new byte[0];
      count(classFile.length);
      for (int length; (length = content.read(buffer)) >= 0; ) {
        if (isClass) {
          throw tooLarge(
              "A class may be up to %d MB, and %s is larger"
                  .formatted(MAX_CLASS_MEGABYTES, Wording.quote(path)));
        }
        count(length);
      }
      if (content.getChecksum().getValue() != entry.getCrc()) {
        throw damaged(path, "its checksum is wrong");
      }
      if (isClass) {
        readClass(path, classFile);
      }
    } catch (IOException e) {
      throw damaged(path, Wording.rootCause(e));
    } catch (SecurityException e) {
      throw Problem.invalid(
          "The JAR's signature does not match its content: "
              + Wording.rootCause(e)
              + ". When you shade signed libraries, leave out META-INF/*.SF, *.DSA and *.RSA");
    }
  }

  private void readClass(String path, byte[] classFile) {
    ByteBuffer header = ByteBuffer.wrap(classFile);
    if (classFile.length < 8 || header.getInt(0) != 0xCAFEBABE) {
      throw damaged(path, "it is not a class file");
    }
    int needed = header.getChar(6) - MAJOR_VERSION_OFFSET;
    int running = Runtime.version().feature();
    if (needed > running) {
      throw Problem.invalid(
          "The JAR's %s is built for Java %d, but this node runs Java %d. Build it with --release %d"
              .formatted(Wording.quote(path), needed, running, running));
    }
    try {
      hierarchy.add(path, new ClassReader(classFile));
    } catch (RuntimeException e) {
      throw damaged(path, "it is not a whole class file");
    }
  }

  private void count(int bytes) {
    unpacked += bytes;
    if (unpacked > (long) MAX_UNPACKED_MEGABYTES << 20) {
      throw tooLarge(
          "A JAR may unpack to " + MAX_UNPACKED_MEGABYTES + " MB, and this one unpacks to more");
    }
  }

  private static Problem damaged(String path, String cause) {
    return Problem.invalid("The JAR's entry " + Wording.quote(path) + " is damaged: " + cause);
  }

  private static Problem tooLarge(String detail) {
    return Problem.of(Problem.Kind.TOO_LARGE, detail);
  }
}
