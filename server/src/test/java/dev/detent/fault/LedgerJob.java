package dev.detent.fault;

import dev.detent.testing.JobJars;

/**
 * Jobs that write their starts and ends to the {@link Ledger}. The plain Quartz job's result is the
 * number of its attempt. The other splits into {@link #PARTS} shards, and its reduce step counts
 * their results.
 */
final class LedgerJob {
  static final int PARTS = 6;

  private static final String SOURCE =
      """
      package ledger;

      import java.io.*;
      import java.nio.file.*;
      import org.quartz.*;

      public class Work implements Job {
        public void execute(JobExecutionContext context) throws JobExecutionException {
          JobDataMap params = context.getMergedJobDataMap();
          int attempt = params.getInt("detent.attempt");
          String end = "failed";
          write(params.getString("ledger"), params.getString("detent.runId"), attempt, "started");
          try {
            if (params.containsKey("millis")) {
              System.out.println("working");
              long endsAt = System.nanoTime() + params.getInt("millis") * 1_000_000L;
              File closingTime = new File(params.getString("ledger") + ".closing");
              while (System.nanoTime() < endsAt && !closingTime.exists()) {
                Thread.sleep(Math.min(params.getInt("millis"), 200));
              }
            }
            while (params.containsKey("gate") && !isOpen(params.getString("gate"), attempt)) {
              Thread.sleep(20);
            }
            if (params.containsKey("failUntil") && attempt < params.getInt("failUntil")) {
              throw new IllegalStateException("Not yet");
            }
            context.setResult(attempt);
            end = "succeeded";
          } catch (InterruptedException e) {
            end = "stopped";
            throw new JobExecutionException(e);
          } finally {
            write(params.getString("ledger"), params.getString("detent.runId"), attempt, end);
          }
        }

        private static boolean isOpen(String gate, int attempt) {
          return Files.exists(Path.of(gate + "." + attempt));
        }

        static void write(String ledger, String runId, int attempt, String event) {
          String line = String.join(" ", event, runId, "" + attempt, "" + ProcessHandle.current().pid(), "" + System.nanoTime());
          // One appending write, which no interrupt and no other process can tear.
          try (OutputStream out = new FileOutputStream(ledger, true)) {
            out.write((line + "\\n").getBytes());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }
      }
      """;

  private static final String SPLITTING =
      """
      package ledger;

      import dev.detent.api.*;
      import java.util.*;
      import java.util.concurrent.Callable;
      import java.util.stream.*;

      public class Parts implements Job<Parts.Params>, Splitter<Parts.Params>, Reducer<Parts.Params, Integer> {
        public record Params(String ledger) {}

        public List<?> split(Params params, JobContext context) throws Exception {
          return noted(params, context, () -> Collections.nCopies(%d, "part"));
        }

        /** A checkpoint that a later attempt cannot see, or that an earlier one overwrote, fails the shard. */
        public void run(Params params, JobContext context) throws Exception {
          context.setResult(noted(params, context, () -> {
            int saved = context.checkpoint(Integer.class).orElse(0);
            java.io.File proof = new java.io.File(params.ledger() + "." + context.runId());
            if (proof.exists() && saved == 0 || saved > context.attempt()) {
              throw new IllegalStateException("The checkpoint is " + saved);
            }
            context.saveCheckpoint(context.attempt());
            proof.createNewFile();
            Thread.sleep(150);
            return context.attempt();
          }));
        }

        public void reduce(Params params, Stream<Result<Integer>> results, JobContext context) throws Exception {
          context.setResult(noted(params, context, results::count));
        }

        private static <T> T noted(Params params, JobContext context, Callable<T> work) throws Exception {
          String end = "failed";
          Work.write(params.ledger(), context.runId(), context.attempt(), "started");
          try {
            T result = work.call();
            end = "succeeded";
            return result;
          } finally {
            Work.write(params.ledger(), context.runId(), context.attempt(), end.equals("failed") && context.isCancelled() ? "stopped" : end);
          }
        }
      }
      """
          .formatted(PARTS);

  static final byte[] JAR = JobJars.of(SOURCE, SPLITTING);

  private LedgerJob() {}

  static String handler(boolean splitting) {
    return "\"handler\": {\"type\": \"jar\", \"jar\": \"ledger\", \"class\": \"ledger.%s\"}"
        .formatted(splitting ? "Parts" : "Work");
  }
}
