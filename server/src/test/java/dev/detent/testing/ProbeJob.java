package dev.detent.testing;

import dev.detent.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A plain Quartz job that does what its params say, for watching the engine from outside. */
public final class ProbeJob {
  public static final String HANDLER =
      "\"handler\": {\"type\": \"jar\", \"jar\": \"probe\", \"class\": \"probe.Probe\"}";

  private static final String SOURCE =
      """
      package probe;

      import java.nio.file.*;
      import org.quartz.*;

      public class Probe implements Job {
        public void execute(JobExecutionContext context) throws JobExecutionException {
          JobDataMap params = context.getMergedJobDataMap();
          int attempt = params.getInt("detent.attempt");
          try {
            if (params.containsKey("record")) {
              Files.writeString(Path.of(params.getString("record")),
                  params.getString("detent.runId") + " " + attempt + "\\n",
                  StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
            if (params.containsKey("say")) {
              for (int line = 0; line < (params.containsKey("times") ? params.getInt("times") : 1); line++) {
                System.out.println(params.getString("say"));
              }
            }
            if (params.containsKey("kill")) {
              new ProcessBuilder("kill", "-KILL", "" + ProcessHandle.current().pid()).start().waitFor();
              Thread.sleep(Long.MAX_VALUE);
            }
            while (params.containsKey("gate") && !Files.exists(Path.of(params.getString("gate")))) {
              try {
                Thread.sleep(10);
              } catch (InterruptedException e) {
                System.out.println("interrupted");
                if (!params.containsKey("deaf")) {
                  throw e;
                }
              }
            }
            if (params.containsKey("sayLast")) {
              System.err.println(params.getString("sayLast"));
            }
          } catch (Exception e) {
            throw new JobExecutionException(e);
          }
          if (params.containsKey("fail")) {
            throw new IllegalStateException(params.getString("fail"));
          }
          context.setResult(params.containsKey("resultSize")
              ? "x".repeat(params.getInt("resultSize"))
              : params.containsKey("result") ? params.get("result") : VERSION);
        }
      }
      """;

  private static final Map<Integer, byte[]> JARS = new ConcurrentHashMap<>();

  private ProbeJob() {}

  /** Unless told otherwise, the job's result is this version. */
  public static byte[] jar(int version) {
    return JARS.computeIfAbsent(
        version, unused -> JobJars.of(SOURCE.replace("VERSION", Integer.toString(version))));
  }

  public static byte[] annotatedWith(String annotation) {
    return JobJars.of(
        SOURCE.replace("VERSION", "0").replace("public class", annotation + " public class"));
  }

  /** A definition with more fields, each given as JSON text such as {@code "priority": "high"}. */
  public static String definition(String... fields) {
    return "{"
        + String.join(", ", Stream.concat(Stream.of(HANDLER), Stream.of(fields)).toList())
        + "}";
  }

  /** A definition with one trigger, whose fields are given as JSON with single quotes. */
  public static String triggeredBy(String trigger, String... fields) {
    String triggers = "\"triggers\": [{" + trigger.replace('\'', '"') + "}]";
    return definition(Stream.concat(Stream.of(triggers), Stream.of(fields)).toArray(String[]::new));
  }

  /** The field that makes the job wait until the file exists. */
  public static String waitingFor(Path gate) {
    return "\"params\": {\"gate\": " + Json.text(gate.toString()) + "}";
  }

  public static void open(Path gate) {
    try {
      Files.writeString(gate, "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
