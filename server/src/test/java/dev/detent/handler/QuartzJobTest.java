package dev.detent.handler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.handler.JobBench.Uploaded;
import dev.detent.json.Json;
import dev.detent.testing.JobJars;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.quartz.JobExecutionException;

class QuartzJobTest {
  @AutoClose private static final JobBench bench = new JobBench();

  @Test
  void seesItsRun() throws Throwable {
    Uploaded job =
        bench.quartz(
            "",
            """
            context.setResult(List.of(
                context.getJobDetail().getKey().toString(), context.getTrigger().getKey().getName(),
                context.getScheduledFireTime().toInstant(), context.getFireTime().toInstant(),
                context.getRefireCount(), data.get("detent.runId"), data.get("detent.attempt"),
                context.getJobDetail().getJobDataMap().getLong("n"), context.getTrigger().getJobDataMap().getString("n")));
            """);
    assertThat(job.run("{'n': 5}"))
        .isEqualTo(
            json(
                "['default.report', 'nightly', '2030-01-31T02:30:00Z', '2030-01-31T02:30:05Z', 2, 'run-7', '3', 5, '5']"));
  }

  @Test
  void gettersConvertWhereNothingIsLost() throws Throwable {
    Uploaded job =
        bench.quartz(
            "",
            """
            context.setResult(List.of(
                data.get("text"), data.getInt("text"), data.getLongValue("text"), data.get("number"),
                data.getLong("number"), data.getIntValue("number"), data.getIntegerFromString("number"),
                data.getString("money"), data.getDoubleValue("money"), data.getBoolean("yes"),
                data.getBooleanValue("yesText"), data.getBoolean("absent"), data.get("nested"), data.getString("absent") == null));
            """);
    assertThat(
            job.run(
                "{'text': '12', 'number': 7, 'money': 12.50, 'yes': true, 'yesText': 'TRUE', 'nested': {'a': [1, null]}}"))
        .isEqualTo(
            json(
                "['12', 12, 12, 7, 7, 7, 7, '12.50', 12.5, true, true, false, {'a': [1, null]}, true]"));
  }

  @Test
  void gettersRefuseWhatWouldChange() {
    Uploaded job = bench.quartz("", "data.getBoolean(\"dryRun\"); data.getInt(\"n\");");
    for (String params : List.of("{'n': 1.5}", "{'n': 3000000000}", "{'n': 1e999999999}", "{}")) {
      assertThatThrownBy(() -> job.run(params))
          .hasMessageContaining("params.n takes a whole number");
    }
    assertThatThrownBy(() -> job.run("{'dryRun': 'yes'}"))
        .hasMessageContaining("params.dryRun takes true or false");
  }

  @Test
  void paramsReachSetters() throws Throwable {
    Uploaded job =
        bench.quartz(
            """
            Map<String, Object> seen = new TreeMap<>();
            public void setSize(long size) { seen.put("size", size); }
            public void setName(String name) { seen.put("name", name); }
            public void setDry(boolean dry) { seen.put("dry", dry); }
            public void setTags(List<String> tags) { seen.put("tags", tags); }
            public void setFile(java.io.File file) { seen.put("file", file); }
            """,
            "context.setResult(seen);");
    assertThat(
            job.run(
                "{'size': '4', 'name': 9, 'dry': true, 'tags': ['a'], 'file': 'x', 'other': 1}"))
        .isEqualTo(json("{'size': 4, 'name': '9', 'dry': true, 'tags': ['a']}"));
    assertThatThrownBy(() -> job.run("{'size': 'big'}"))
        .hasMessageStartingWith("params.size takes a whole number");
  }

  @Test
  void aResultWithoutAJsonFormBecomesItsText() throws Throwable {
    Uploaded job =
        bench.quartz(
            """
            public static class Loop { public Loop getNext() { return this; } public String toString() { return "loop"; } }
            public static class Angry {
              public int getSize() { throw new AssertionError(); }
              public String toString() { throw new IllegalStateException(); }
            }
            """,
            "context.setResult(Arrays.asList(new Loop(), new Angry(), null).get(data.getInt(\"which\")));");
    assertThat(job.run("{'which': 0}").asText()).isEqualTo("loop");
    assertThat(job.run("{'which': 1}").asText()).isEqualTo("Sample$Angry");
    assertThat(job.run("{'which': 2}")).isNull();
  }

  @Test
  void throwsWhatTheJobThrew() {
    assertThatThrownBy(() -> bench.quartz("", "Integer.parseInt(\"x\");").run("{}"))
        .isInstanceOf(JobExecutionException.class);
    assertThatThrownBy(() -> bench.quartz("int size = Integer.parseInt(\"x\");", "").run("{}"))
        .isInstanceOf(NumberFormatException.class);
    assertThatThrownBy(() -> bench.quartz("public Sample(int size) {}", "").run("{}"))
        .hasMessageContaining("public constructor without arguments");
  }

  @Test
  void cannotReachOtherJobs() {
    Uploaded job =
        bench.quartz(
            "",
            "context.getScheduler().getContext().get(\"a\"); context.getScheduler().deleteJob(new JobKey(\"other\"));");
    assertThatThrownBy(() -> job.run("{}"))
        .hasMessageContaining("deleteJob is not available: a job cannot reach other jobs");
  }

  @Test
  void stoppingCallsInterrupt() {
    String source =
        """
        import org.quartz.*;
        public class Stubborn implements InterruptableJob {
          final java.util.concurrent.Semaphore stopped = new java.util.concurrent.Semaphore(0);
          public void execute(JobExecutionContext context) { stopped.acquireUninterruptibly(); }
          public void interrupt() { System.out.println("stopping"); stopped.release(); }
        }
        """;
    RecordedAttempt attempt = new RecordedAttempt("{}");
    CompletableFuture<JsonNode> run = bench.upload(JobJars.of(source), "Stubborn").start(attempt);
    attempt.stop();
    run.join();
    assertThat(attempt.text()).isEqualToIgnoringNewLines("stopping");
  }

  private static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }
}
