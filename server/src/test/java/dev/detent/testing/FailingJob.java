package dev.detent.testing;

import dev.detent.json.Json;
import java.util.List;
import java.util.Map;

/** A jobs-api job that fails in the way that its params say. */
public final class FailingJob {
  private static final String SOURCE =
      """
      package failing;

      import dev.detent.api.*;
      import java.nio.file.*;
      import java.time.Duration;
      import java.util.*;

      public class Failing implements Job<Failing.Params> {
        /** Attempt n does as the nth step says, and later ones as the last. */
        public record Params(List<String> steps, Optional<Duration> retryAfter, Optional<String> mendedBy) {}

        public static class Rejected extends java.io.IOException {}

        public void run(Params params, JobContext context) throws Exception {
          if (params.mendedBy().filter(file -> Files.exists(Path.of(file))).isPresent()) {
            return;
          }
          String step = params.steps().get(Math.min(context.attempt(), params.steps().size()) - 1);
          System.out.println(step);
          context.setResult(context.fencingNumber());
          switch (step) {
            case "transient" -> throw JobFailure.transientFailure(step);
            case "business" -> throw JobFailure.business(step);
            case "system" -> throw params.retryAfter().map(JobFailure.system(step)::withRetryAfter).orElse(JobFailure.system(step));
            case "error" -> throw new StackOverflowError();
            case "plain" -> throw new IllegalStateException(step);
            case "io" -> throw new org.quartz.JobExecutionException(new java.io.EOFException());
            case "rejected" -> throw new org.quartz.JobExecutionException(new Rejected());
            case "beat", "beat-then-hang" -> {
              for (int beat = 0; beat < 100; beat++) {
                context.heartbeat();
                Thread.sleep(25);
              }
              System.out.println("beaten");
              Thread.sleep(step.equals("beat") ? 0 : 600_000);
            }
            case "hang" -> Thread.sleep(600_000);
            case "leave-interrupted" -> Thread.currentThread().interrupt();
            default -> Thread.sleep(1);
          }
        }
      }
      """;

  private static byte[] jar;

  private FailingJob() {}

  public static synchronized byte[] jar() {
    if (jar == null) {
      jar = JobJars.of(SOURCE);
    }
    return jar;
  }

  /** A definition for the JAR {@code failing}, with more fields as JSON text. */
  public static String definition(String... fields) {
    return ProbeJob.definition(fields)
        .replace("probe.Probe", "failing.Failing")
        .replaceFirst("\"probe\"", "\"failing\"");
  }

  /** The body of a request whose attempts do as these steps say. */
  public static String steps(String... steps) {
    return Json.text(Map.of("params", Map.of("steps", List.of(steps))));
  }
}
