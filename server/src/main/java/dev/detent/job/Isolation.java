package dev.detent.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Fields;
import dev.detent.json.Words;
import dev.detent.problem.Problem;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The fields {@code isolation} and {@code memory}: where a JAR's code runs.
 *
 * @param megabytes the heap of a JVM of its own
 */
public record Isolation(Kind kind, int megabytes) {
  static final List<String> FIELDS = List.of("isolation", "memory");

  private static final Pattern SIZE = Pattern.compile("(\\d{1,7})([mg])", Pattern.CASE_INSENSITIVE);
  private static final int GIGABYTE = 1024;
  private static final int LEAST = 16;
  private static final int USUAL = 256;
  private static final int MOST = 1024 * GIGABYTE;

  /** The values of {@code isolation}. */
  public enum Kind {
    THREAD,
    PROCESS
  }

  static Isolation read(Fields job, HandlerDefinition handler) {
    Kind kind = job.word("isolation", Kind.class).orElse(Kind.THREAD);
    if (kind == Kind.PROCESS && handler.jarName() == null) {
      throw Problem.takes(job.path("isolation"), "thread unless handler.type is jar", "process");
    }
    if (kind == Kind.THREAD && job.has("memory")) {
      throw Problem.invalid(
          job.path("memory"), "needs isolation: process, since threads share the node's heap");
    }
    return new Isolation(kind, job.has("memory") ? readMegabytes(job) : USUAL);
  }

  /** As the definition and {@code -Xmx} write it. */
  public String memory() {
    return megabytes % GIGABYTE == 0 ? megabytes / GIGABYTE + "g" : megabytes + "m";
  }

  void writeTo(ObjectNode job) {
    if (kind == Kind.PROCESS) {
      job.put("isolation", Words.of(kind)).put("memory", memory());
    }
  }

  private static int readMegabytes(Fields job) {
    JsonNode given = job.json().get("memory");
    Matcher size = SIZE.matcher(given.asText().strip());
    long megabytes =
        size.matches()
            ? Long.parseLong(size.group(1)) * (size.group(2).equalsIgnoreCase("g") ? GIGABYTE : 1)
            : 0;
    if (megabytes < LEAST || megabytes > MOST) {
      throw Problem.takes(
          job.path("memory"), "a size from 16m to 1024g, such as 256m or 2g", given);
    }
    return (int) megabytes;
  }
}
