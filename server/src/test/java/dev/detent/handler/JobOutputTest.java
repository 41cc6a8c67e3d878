package dev.detent.handler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.handler.JobBench.Uploaded;
import dev.detent.jar.Archives;
import dev.detent.testing.JobJars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class JobOutputTest {
  private static final String EVERY_WAY =
      """
      static void say(String text) {
        System.out.println("out " + text);
        System.err.printf("err %s%n", text);
        org.slf4j.LoggerFactory.getLogger("org.quartz.examples.Sales").info("slf4j {}", text);
        org.slf4j.LoggerFactory.getLogger("acme.Sales").atWarn().log("fluent {}", text);
        org.slf4j.LoggerFactory.getLogger("acme.Sales").debug("hidden");
        java.util.logging.Logger.getLogger("acme.Sales").warning("jul " + text);
        System.getLogger("acme.Sales").log(System.Logger.Level.INFO, "system {0}", text);
      }
      """;

  /** Holds each of two runs until the other has got as far. */
  private static final String MEETING = "static final CyclicBarrier both = new CyclicBarrier(2);";

  @AutoClose private static final JobBench bench = new JobBench();

  /** A node in miniature, whose own output the test reads. */
  static final class Node {
    private Node() {}

    public static void main(String[] arguments) throws Throwable {
      try (JobBench node = new JobBench()) {
        RecordedAttempt attempt = new RecordedAttempt("{}");
        String body =
            """
            say("of the job");
            java.util.stream.IntStream.range(0, 50).parallel().forEach(index -> say("of the job"));
            org.slf4j.LoggerFactory.getLogger("dev.detent.engine.Worker").warn("on the worker");
            System.out.close();
            """;
        node.quartz(EVERY_WAY, body).run(attempt);
        java.util.logging.Logger.getLogger("server").info("through jul");
        System.out.println("in the run's log: " + attempt.text().contains("on the worker"));
      }
    }
  }

  @Test
  void theServersOutputAndTheJobsStayApart() throws Exception {
    String java = ProcessHandle.current().info().command().orElseThrow();
    Process node =
        new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Node.class.getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(node.getInputStream().readAllBytes(), UTF_8);
    assertThat(node.waitFor()).as(output).isZero();
    assertThat(output)
        .contains(
            "WARN  Worker: on the worker", "INFO  server: through jul", "in the run's log: false")
        .doesNotContain("of the job", "ChangeSet");
  }

  @Test
  void everyWayOfWritingReachesTheLog() throws Throwable {
    RecordedAttempt attempt = new RecordedAttempt("{}");
    bench.quartz(EVERY_WAY, "say(\"für\");").run(attempt);
    assertThat(attempt.text().replaceAll("(?m)^\\S+Z ", "").lines())
        .containsExactly(
            "out für",
            "err für",
            "INFO  Sales: slf4j für",
            "WARN  Sales: fluent für",
            "WARN  Sales: jul für",
            "INFO  Sales: system für");
    assertThat(attempt.loggedError).isFalse();
  }

  @Test
  void log4jReachesTheLogWhateverTheJarBundles() throws Throwable {
    List<Path> log4j = realLog4j();
    String body =
        """
        org.apache.log4j.BasicConfigurator.configure();
        org.apache.log4j.Logger.getLogger("acme.One").info("first");
        org.apache.log4j.Logger.getLogger("acme.One").debug("hidden");
        org.apache.logging.log4j.LogManager.getLogger().debug("hidden");
        Thread thread = new Thread(() -> org.apache.logging.log4j.LogManager.getLogger("acme.Two").info("second {}", 2));
        thread.start();
        thread.join();
        org.apache.logging.log4j.LogManager.getLogger().fatal("third");
        """;
    byte[] thin = JobJars.against(log4j, JobBench.quartzSource("", body));
    for (byte[] jar : List.of(Archives.shade(thin, log4j), thin)) {
      RecordedAttempt attempt = new RecordedAttempt("{}");
      bench.upload(jar, "Sample").run(attempt);
      assertThat(attempt.text().replaceAll("(?m)^\\S+Z ", "").lines())
          .containsExactly("INFO  One: first", "INFO  Two: second 2", "ERROR Sample: third");
      assertThat(attempt.loggedError).isTrue();
    }
  }

  @Test
  void codeThatSetsLog4jUpKeepsItsOwn() throws Throwable {
    String body =
        """
        org.apache.log4j.Logger.getRootLogger().removeAllAppenders();
        org.apache.log4j.Logger.getRootLogger().addAppender(new org.apache.log4j.ConsoleAppender(new org.apache.log4j.PatternLayout("own %m%n")));
        org.apache.log4j.Logger.getLogger("acme.One").debug("first");
        org.apache.logging.log4j.core.config.Configurator.setRootLevel(org.apache.logging.log4j.Level.DEBUG);
        org.apache.logging.log4j.LogManager.getLogger("acme.Two").debug("second");
        """;
    RecordedAttempt attempt = new RecordedAttempt("{}");
    bench
        .upload(
            Archives.shade(
                JobJars.against(realLog4j(), JobBench.quartzSource("", body)), realLog4j()),
            "Sample")
        .run(attempt);
    assertThat(attempt.text()).containsSubsequence("own first", "DEBUG acme.Two - second");
  }

  @Test
  void anErrorIsMarkedAndHasItsTrace() throws Throwable {
    RecordedAttempt attempt = new RecordedAttempt("{}");
    bench
        .quartz(
            "",
            "org.slf4j.LoggerFactory.getLogger(getClass()).error(\"swallowed\", new Error(\"cause\"));")
        .run(attempt);
    assertThat(attempt.text())
        .contains("ERROR Sample: swallowed\njava.lang.Error: cause", "at Sample.execute");
    assertThat(attempt.loggedError).isTrue();
  }

  @Test
  void concurrentRunsKeepTheirOwnThreadsAndPools() {
    List<String> logs =
        runTwoAtOnce(
            bench.quartz(
                MEETING + EVERY_WAY,
                """
                String name = data.getString("name");
                both.await();
                Thread thread = new Thread(() -> say("thread " + name));
                thread.start();
                thread.join();
                ExecutorService pool = Executors.newSingleThreadExecutor();
                pool.submit(() -> say("pool " + name)).get();
                pool.shutdown();
                both.await();
                """));
    assertThat(logs.get(0))
        .contains("out thread first", "jul pool first")
        .doesNotContain("second")
        .hasLineCount(12);
    assertThat(logs.get(1))
        .contains("out thread second", "jul pool second")
        .doesNotContain("first")
        .hasLineCount(12);
  }

  @Test
  void aSharedPoolNeverWritesIntoAnotherRunsLog() throws Throwable {
    Uploaded job =
        bench.quartz(
            MEETING
                + EVERY_WAY
                + "static final ExecutorService pool = Executors.newSingleThreadExecutor();",
            """
            both.await();
            pool.submit(() -> say(data.getString("name"))).get();
            if (both.await() == 0) pool.shutdown();
            """);
    assertThat(runTwoAtOnce(job))
        .allSatisfy(log -> assertThat(log).hasLineCount(1).contains("was left out"));
  }

  @Test
  void aThreadThatOutlivesItsRunWritesNowhere() throws Throwable {
    Uploaded job =
        bench.quartz(
            EVERY_WAY + "static final Semaphore go = new Semaphore(0); static Thread late;",
            """
            if (late == null) {
              late = new Thread(() -> { go.acquireUninterruptibly(); say("late"); });
              late.start();
            } else {
              go.release();
              late.join();
            }
            """);
    RecordedAttempt first = new RecordedAttempt("{}");
    RecordedAttempt second = new RecordedAttempt("{}");
    job.run(first);
    job.run(second);
    assertThat(first.text()).isEmpty();
    assertThat(second.text()).hasLineCount(1).contains("was left out");
  }

  private static List<String> runTwoAtOnce(Uploaded job) {
    List<RecordedAttempt> attempts =
        Stream.of("first", "second")
            .map(name -> new RecordedAttempt("{\"name\": \"" + name + "\"}"))
            .toList();
    attempts.stream().map(job::start).toList().forEach(CompletableFuture::join);
    return attempts.stream().map(RecordedAttempt::text).toList();
  }

  private static List<Path> realLog4j() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("target/log4j"))) {
      return files.toList();
    }
  }
}
