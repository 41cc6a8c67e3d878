package dev.detent.fault;

import dev.detent.testing.JobJars;

/**
 * A plain Quartz job that writes its start and its end to the {@link Ledger}. Its result is the
 * number of its attempt.
 */
final class LedgerJob {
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
          write(params, "started");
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
            write(params, end);
          }
        }

        private static boolean isOpen(String gate, int attempt) {
          return Files.exists(Path.of(gate + "." + attempt));
        }

        private static void write(JobDataMap params, String event) {
          String line = String.join(" ", event, params.getString("detent.runId"),
              params.getString("detent.attempt"), "" + ProcessHandle.current().pid(), "" + System.nanoTime());
          // One appending write, which no interrupt and no other process can tear.
          try (OutputStream out = new FileOutputStream(params.getString("ledger"), true)) {
            out.write((line + "\\n").getBytes());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }
      }
      """;

  static final String HANDLER =
      "\"handler\": {\"type\": \"jar\", \"jar\": \"ledger\", \"class\": \"ledger.Work\"}";

  static final byte[] JAR = JobJars.of(SOURCE);

  private LedgerJob() {}
}
