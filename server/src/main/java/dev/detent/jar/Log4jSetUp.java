package dev.detent.jar;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;

/**
 * Tells whether a JAR's own code sets Log4j up. The server's bridges have no appenders and no Log4j
 * Core, so such code runs only on the Log4j that it brings.
 */
final class Log4jSetUp {
  private static final int CLASS_CONSTANT = 7;
  private static final Pattern BEYOND_THE_BRIDGES =
      Pattern.compile("org/apache/(logging/log4j/core/.*|log4j/.*(Appender|LoggerRepository).*)");

  /** Log4j itself is theirs, so a job class of another of their libraries says nothing. */
  private static final String APACHE = "org.apache";

  private final Set<String> owners = new HashSet<>();

  void add(ClassReader type) {
    char[] buffer = new char[type.getMaxStringLength()];
    for (int constant = 1; constant < type.getItemCount(); constant++) {
      int at = type.getItem(constant);
      if (at > 0
          && type.readByte(at - 1) == CLASS_CONSTANT
          && BEYOND_THE_BRIDGES.matcher(type.readUTF8(at, buffer)).matches()) {
        owners.add(ownerOf(type.getClassName().replace('/', '.')));
        return;
      }
    }
  }

  /** Whether the authors of any of these jobs do it. */
  boolean isDoneBy(List<JobClass> jobs) {
    return jobs.stream()
        .map(job -> ownerOf(job.name()))
        .anyMatch(owner -> owners.contains(owner) && !owner.equals(APACHE));
  }

  /** Such as {@code com.acme}. */
  private static String ownerOf(String className) {
    List<String> parts = List.of(className.split("\\.", -1));
    return String.join(".", parts.subList(0, Math.min(2, parts.size() - 1)));
  }
}
