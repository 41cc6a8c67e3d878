package dev.detent.http;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.JobJars;
import dev.detent.testing.ProbeJob;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What Quartz's annotations and flags do to a job's other runs. */
class QuartzJobApiTest extends NodeFixture {
  private static final byte[] JAR =
      JobJars.of(
          """
          import java.nio.file.*;
          import java.util.*;
          import java.util.concurrent.atomic.AtomicInteger;
          import org.quartz.*;
          public class Jobs {
            public static class Step implements java.io.Serializable { int taken; }
            public abstract static class Base implements StatefulJob {}
            public static class Counter extends Base {
              static final AtomicInteger atOnce = new AtomicInteger();
              public void execute(JobExecutionContext context) throws JobExecutionException {
                JobDataMap data = context.getJobDetail().getJobDataMap();
                int others = atOnce.getAndIncrement();
                while (data.containsKey("gate") && !Files.exists(Path.of(data.getString("gate")))) java.util.concurrent.locks.LockSupport.parkNanos(10_000_000);
                long count = context.getMergedJobDataMap().getLong("count") + 1;
                data.put("count", (Object) count);
                Step step = (Step) data.computeIfAbsent("step", key -> new Step());
                step.taken++;
                context.setResult(List.of(count, step.taken, others, data.remove("once") != null));
                atOnce.decrementAndGet();
                if (data.containsKey("fail")) throw new JobExecutionException("after counting");
                if (data.containsKey("odd")) data.put("odd", new Object());
                if (data.containsKey("pin")) data.put("copy", List.of(data.get("pin")));
              }
            }
            public static class Flags implements Job {
              public void execute(JobExecutionContext context) throws JobExecutionException {
                JobDataMap data = context.getMergedJobDataMap();
                JobExecutionException failure = new JobExecutionException("refire " + context.getRefireCount(), data.getBoolean("refire"));
                failure.setUnscheduleFiringTrigger(data.getBoolean("this"));
                failure.setUnscheduleAllTriggers(data.getBoolean("all"));
                throw failure;
              }
            }
            public static class Careless implements InterruptableJob {
              final java.util.concurrent.Semaphore stopped = new java.util.concurrent.Semaphore(0);
              public void execute(JobExecutionContext context) {
                if (Thread.currentThread().isInterrupted()) throw new IllegalStateException("Another run's interrupt");
                org.apache.log4j.Logger.getLogger("Careless").error("swallowed");
                if (context.getMergedJobDataMap().getBoolean("wait")) stopped.acquireUninterruptibly();
                Thread.currentThread().interrupt();
              }
              public void interrupt() { stopped.release(); }
            }
          }
          """);

  private static final byte[] ALONE = ProbeJob.annotatedWith("@DisallowConcurrentExecution");

  @Test
  void aStatefulJobRunsAloneAndKeepsItsData() {
    define("Counter", "'params': {'count': 10, 'once': true}");
    List<String> runs = api.triggerMany("job", 12, "{}");
    assertThat(runs.stream().map(this::resultOf))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.rangeClosed(1, 12)
                .mapToObj(run -> "[%d,%d,0,%s]".formatted(10 + run, run, run == 1))
                .toList());
    assertThat(api.get("jobs/job/data").ok().get("count").asText()).isEqualTo("22");

    api.awaitState(trigger("{'fail': true}"), "failed");
    assertThat(resultOf(trigger("{}"))).isEqualTo("[24,14,0,false]");
    assertThat(resultOf(trigger("{'count': 100}"))).isEqualTo("[101,15,0,false]");
    define("Counter", "'params': {'count': 500, 'once': true}");
    assertThat(resultOf(trigger("{}"))).isEqualTo("[501,16,0,false]");
    api.delete("jobs/job/data").ok();
    assertThat(resultOf(trigger("{}"))).isEqualTo("[501,1,0,true]");
  }

  @Test
  void anEditedParamBeatsTheRunsFromBeforeTheEdit() {
    define("Counter", "'params': {'count': 0}");
    resultOf(trigger("{'count': 300}"));
    String underWay = api.trigger("job", "{" + ProbeJob.waitingFor(gate) + "}");
    api.awaitState(underWay, "running");
    String waiting = trigger("{}");
    String askingForItsOwn = trigger("{'count': 7}");

    define("Counter", "'params': {'count': 500}");
    ProbeJob.open(gate);
    assertThat(Stream.of(underWay, waiting, askingForItsOwn).map(this::resultOf))
        .containsExactly("[302,2,0,false]", "[501,3,0,false]", "[8,4,0,false]");
  }

  @Test
  void theActiveVersionSaysWhetherRunsMayOverlap() {
    api.upload("probe", ALONE).ok();
    api.put("jobs/job", ProbeJob.definition(ProbeJob.waitingFor(gate), "\"concurrency\": 5")).ok();
    List<String> runs = api.triggerMany("job", 2, "{}");
    api.awaitState(runs.get(0), "running");
    patiently()
        .until(
            () -> api.get("runs/" + runs.get(1)).ok().get("reason").asText().equals("concurrency"));

    api.post("jars/probe/rollback").ok();
    api.awaitState(runs.get(1), "running");
  }

  @Test
  void dataThatCannotBeKeptIsAnErrorInTheLog() {
    api.put("secrets/pin", "{\"value\": \"open-sesame\"}").ok();
    define("Counter", "'params': {'count': 0, 'pin': '${secret:pin}'}");
    String run = trigger("{'odd': 1}");
    assertThat(api.awaitState(run, "succeeded").get("loggedErrors").asBoolean()).isTrue();
    assertThat(api.get("runs/" + run + "/logs").text())
        .contains(
            "under \"odd\" cannot be serialised",
            "under \"copy\" was not kept, since it holds a secret");
    assertThat(api.get("jobs/job/data").ok().fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder("count", "step");
    assertThat(resultOf(trigger("{}"))).isEqualTo("[2,2,0,false]");
  }

  @Test
  void refiresAreCountedAttemptsWithALimit() {
    define("Flags", "'params': {'refire': true}");
    assertThat(api.awaitState(trigger("{}"), "failed").get("attempts").findValuesAsText("error"))
        .map(error -> error.substring(error.lastIndexOf("refire")))
        .containsExactly("refire 0", "refire 1", "refire 2", "refire 3");
  }

  @Test
  void unschedulingPausesTriggers() {
    define(
        "Flags",
        "'triggers': [{'name': 'soon', 'every': '1s', 'params': {'this': true}}, {'name': 'late', 'every': '365d'}]");
    patiently().until(() -> pausedTriggers().equals(List.of("true", "false")));
    JsonNode run = api.all("runs?state=failed").get(0);
    assertThat(api.get("runs/" + run.get("id").asText() + "/logs").text())
        .contains("triggers are paused: soon");

    api.awaitState(trigger("{'this': true}"), "failed");
    assertThat(pausedTriggers()).containsExactly("true", "false");
    api.awaitState(trigger("{'all': true}"), "failed");
    assertThat(pausedTriggers()).containsExactly("true", "true");
    assertThat(api.all("runs?state=failed")).hasSize(3);
  }

  @Test
  void aJobThatSwallowsErrorsAndInterruptsHarmsNoOtherRun() {
    define("Careless", "'params': {}");
    String deaf = trigger("{'wait': true}");
    patiently().until(() -> api.get("runs/" + deaf + "/logs").text().contains("swallowed"));
    api.post("runs/" + deaf + "/cancel").ok();
    api.awaitState(deaf, "cancelled");

    for (String run : api.triggerMany("job", 3 * WORKERS, "{}")) {
      assertThat(api.awaitState(run, "succeeded").get("loggedErrors").asBoolean()).isTrue();
    }
  }

  private void define(String className, String fields) {
    api.upload("jobs", JAR).ok();
    String definition = "{'handler': {'type': 'jar', 'jar': 'jobs', 'class': 'Jobs$%s'}, %s}";
    api.put("jobs/job", definition.formatted(className, fields).replace('\'', '"')).ok();
  }

  private String trigger(String params) {
    return api.trigger("job", "{\"params\": " + params.replace('\'', '"') + "}");
  }

  private String resultOf(String run) {
    return api.awaitState(run, "succeeded").get("result").toString();
  }

  private List<String> pausedTriggers() {
    return texts(api.get("jobs/job").ok().get("triggers"), "paused");
  }
}
