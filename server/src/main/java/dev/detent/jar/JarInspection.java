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
import java.util.Comparator;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.lang3.StringUtils;
import org.objectweb.asm.ClassReader;

/** Reads every entry of an upload, and finds its job classes without running any of its code. */
final class JarInspection {
  static final int MAX_ENTRIES = 250_000;
  static final int MAX_UNPACKED_MEGABYTES = 2048;
  static final int MAX_CLASS_MEGABYTES = 16;

  /** A class file's major version is its Java release plus this. */
  private static final int MAJOR_VERSION_OFFSET = 44;

  private final ClassHierarchy hierarchy = new ClassHierarchy();
  private final Log4jSetUp log4j = new Log4jSetUp();
  private final byte[] buffer = new byte[64 * 1024];
  private long unpacked;
  private int entries;

  private JarInspection() {}

  /** Throws a problem unless the file is a sound JAR with a job in it. */
  static JarContents inspect(Path file) throws IOException {
    JarInspection inspection = new JarInspection();
    try (JarFile jar = open(file)) {
      inspection.countEntries(jar.size());
      // The libraries come last on the class path.
      jar.stream()
          .sorted(Comparator.comparing(entry -> BootLayout.isLibrary(entry.getName())))
          .forEachOrdered(entry -> inspection.read(jar, entry));
    }
    List<JobClass> classes = inspection.hierarchy.jobClasses();
    if (classes.isEmpty()) {
      throw Problem.invalid(
          "The JAR has no job class: a public class, not abstract, that implements org.quartz.Job or dev.detent.api.Job. Its superclasses must be in the JAR too");
    }
    return ParamsSchemas.addTo(
        new JarContents(
            classes, inspection.hierarchy.lifecycle(), inspection.log4j.isDoneBy(classes)),
        file);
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
    try (CheckedInputStream content =
        new CheckedInputStream(jar.getInputStream(entry), new CRC32())) {
      if (BootLayout.isLibrary(path)) {
        readLibrary(path, content);
      }
      String onClassPath = StringUtils.removeStart(path, BootLayout.CLASSES);
      byte[] classFile = readToEnd(onClassPath, content);
      if (content.getChecksum().getValue() != entry.getCrc()) {
        throw damaged(path, "its checksum is wrong");
      }
      if (isClass(onClassPath)) {
        refuseNewerJava(path, classFile);
        addClass(onClassPath, classFile);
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

  private void readLibrary(String library, InputStream content) throws IOException {
    // Its own bytes count too, since the node writes them to disk.
    BoundedInputStream counted =
        BoundedInputStream.builder().setInputStream(content).setPropagateClose(false).get();
    try (ZipInputStream zip = new ZipInputStream(counted)) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        countEntries(1);
        String path = entry.getName();
        byte[] classFile = readToEnd(path, zip);
        // A library may hold classes that it loads only on a newer Java.
        if (isClass(path) && javaNeeded(path, classFile) <= Runtime.version().feature()) {
          addClass(path, classFile);
        }
      }
    } catch (IllegalArgumentException e) {
      throw damaged(library, Wording.rootCause(e));
    }
    count(counted.getCount());
  }

  /** Gives a class's bytes, and nothing for any other entry. */
  private byte[] readToEnd(String path, InputStream content) throws IOException {
    boolean isClass = isClass(path);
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
    return classFile;
  }

  /** Classes under META-INF/versions load only on a Java that is new enough for them. */
  private static boolean isClass(String path) {
    return path.endsWith(".class")
        && !path.startsWith("META-INF/")
        && !path.endsWith("module-info.class");
  }

  private static int javaNeeded(String path, byte[] classFile) {
    ByteBuffer header = ByteBuffer.wrap(classFile);
    if (classFile.length < 8 || header.getInt(0) != 0xCAFEBABE) {
      throw damaged(path, "it is not a class file");
    }
    return header.getChar(6) - MAJOR_VERSION_OFFSET;
  }

  private static void refuseNewerJava(String path, byte[] classFile) {
    int needed = javaNeeded(path, classFile);
    int running = Runtime.version().feature();
    if (needed > running) {
      throw Problem.invalid(
          "The JAR's %s is built for Java %d, but this node runs Java %d. Build it with --release %d"
              .formatted(Wording.quote(path), needed, running, running));
    }
  }

  private void addClass(String path, byte[] classFile) {
    try {
      ClassReader type = new ClassReader(classFile);
      hierarchy.add(path, type);
      log4j.add(type);
    } catch (RuntimeException | StackOverflowError e) {
      throw damaged(path, "it is not a whole class file");
    }
  }

  private void countEntries(int more) {
    entries += more;
    if (entries > MAX_ENTRIES) {
      throw tooLarge("A JAR may have up to " + MAX_ENTRIES + " entries, and this one has more");
    }
  }

  private void count(long bytes) {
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
