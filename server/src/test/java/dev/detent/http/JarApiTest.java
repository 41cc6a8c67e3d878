package dev.detent.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.jar.JarDemand;
import dev.detent.jar.JarVersionId;
import dev.detent.job.JarUses;
import dev.detent.testing.JobJars;
import dev.detent.testing.ProbeJob;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JarApiTest extends NodeFixture {
  private static final byte[] OTHER =
      JobJars.of(
          """
          import dev.detent.api.*;
          import java.util.Optional;
          public class Other {
            public record Params(int count, Optional<String> note) {}
            @SuggestedJob(name = "nightly", cron = "0 30 2 1 1 ? 2090", zone = "Europe/Zurich", with = "{\\"params\\": {\\"count\\": 2}}")
            public static class Nightly implements Job<Params> {
              public void run(Params params, JobContext context) { context.setResult(params.count()); }
            }
            @SuggestedJob(name = "by-hand")
            public static class ByHand extends Nightly {}
          }
          """);

  @Test
  void keepsEveryVersionWithWhoAndWhen() {
    assertThat(api.upload("probe", ProbeJob.jar(2)).ok().get("version").asInt()).isEqualTo(2);
    assertThat(api.upload("probe", ProbeJob.jar(1)).ok().get("version").asInt()).isEqualTo(1);
    api.upload("probe", ProbeJob.jar(1)).ok();

    List<JsonNode> versions = api.all("jars/probe/versions");
    assertThat(texts(versions, "version")).containsExactly("2", "1");
    assertThat(texts(versions, "active")).containsExactly("false", "true");
    String next = api.get("jars/probe/versions?limit=1").ok().get("next").asText();
    assertThat(api.get("jars/probe/versions?cursor=" + next).ok().get("items"))
        .containsExactly(versions.get(1));
    assertThat(history())
        .containsExactly("activated 1", "activated 2", "uploaded 2", "activated 1", "uploaded 1");
    JsonNode last = api.all("jars/probe/history").get(0);
    assertThat(last.get("by")).isEqualTo(versions.get(0).get("uploadedBy"));
    assertThat(instant(last, "at")).isAfterOrEqualTo(instant(versions.get(0), "uploadedAt"));
    assertThat(
            api.send(
                    "GET",
                    "jars/probe/versions/2/content",
                    new byte[0],
                    HttpResponse.BodyHandlers.ofByteArray())
                .body())
        .isEqualTo(ProbeJob.jar(2));
    assertThat(api.get("jars/probe/versions/3").refusal(404)).contains("no version 3");
    assertThat(api.get("jars/probe/versions/latest").refusal(400)).startsWith("version takes");
  }

  @Test
  void aRollbackNeverReturnsToAVersionThatWasRolledBack() {
    api.put("jobs/follows", ProbeJob.definition()).ok();
    api.upload("probe", ProbeJob.jar(2)).ok();
    pin("pinned", 2);
    assertThat(api.post("jars/probe/rollback").ok().get("version").asInt()).isEqualTo(1);
    assertThat(List.of(versionThatRuns("follows"), versionThatRuns("pinned")))
        .containsExactly(1, 2);

    api.upload("probe", ProbeJob.jar(3)).ok();
    assertThat(versionThatRuns("follows")).isEqualTo(3);
    assertThat(api.post("jars/probe/rollback").ok().get("version").asInt()).isEqualTo(1);
    assertThat(api.post("jars/probe/rollback").refusal(409)).contains("nothing to roll back to");
    api.post("jars/probe/versions/2/activate").ok();
    assertThat(versionThatRuns("follows")).isEqualTo(2);
  }

  @Test
  void aVersionThatLacksAJobsClassDoesNotBecomeActive() {
    api.put("jobs/report", ProbeJob.definition()).ok();
    assertThat(api.upload("probe", OTHER).refusal(409))
        .contains("lacks the class probe.Probe for the job \"report\"");
    assertThat(history()).containsExactly("activated 1", "uploaded 1");

    assertThat(api.send("PUT", "jars/probe?activate=false", OTHER).ok().get("active").asBoolean())
        .isFalse();
    assertThat(api.post("jars/probe/versions/2/activate").refusal(409))
        .contains("Version 2", "\"report\"");
    pin("report", 1);
    api.post("jars/probe/versions/2/activate").ok();
    assertThat(versionThatRuns("report")).isEqualTo(1);
  }

  @Test
  void aVersionInUseCannotBeDeleted() {
    api.put("jobs/slow", ProbeJob.definition(ProbeJob.waitingFor(gate))).ok();
    String run = api.trigger("slow", "");
    api.awaitState(run, "running");
    api.upload("probe", ProbeJob.jar(2)).ok();
    pin("pinned", 1);

    assertThat(api.delete("jars/probe/versions/1").refusal(409)).endsWith("jobs use it: pinned");
    assertThat(api.delete("jars/probe").refusal(409)).endsWith("jobs use it: pinned, slow");
    api.delete("jobs/pinned").ok();
    assertThat(api.delete("jars/probe/versions/1").refusal(409))
        .endsWith("runs use it: " + run + " of slow");
    api.delete("jobs/slow").ok();
    assertThat(api.delete("jars/probe").refusal(409)).contains(run);
    assertThat(api.delete("jars/probe/versions/2").refusal(409)).contains("the active one");

    ProbeJob.open(gate);
    assertThat(api.awaitState(run, "succeeded").get("result").asInt()).isEqualTo(1);
    api.delete("jars/probe/versions/1").ok();
    api.post("jars/probe/rollback").refusal(409);
    api.delete("jars/probe").ok();
    api.get("jars/probe").refusal(404);
    assertThat(history()).startsWith("deleted 2", "deleted 1");
    assertThat(api.upload("probe", ProbeJob.jar(1)).ok().get("version").asInt()).isEqualTo(3);
  }

  @Test
  void nodesKeepThePinnedAndTheActiveVersionAndLoadWhatIsDueSoon() {
    Instant firing = Instant.parse("2090-01-01T00:00:00Z");
    pin("pinned", 1);
    api.put("jobs/timed", ProbeJob.definition("\"triggers\": [{\"at\": \"" + firing + "\"}]")).ok();
    api.upload("probe", ProbeJob.jar(2)).ok();
    api.upload("probe", ProbeJob.jar(3)).ok();

    JarDemand early = demandAt(firing.minusSeconds(600));
    assertThat(early.used()).extracting(JarVersionId::version).containsExactlyInAnyOrder(1, 3);
    assertThat(early.dueSoon()).isEmpty();
    assertThat(demandAt(firing.minusSeconds(60)).dueSoon())
        .extracting(JarVersionId::version)
        .containsExactly(3);
  }

  @Test
  void allShardsOfARunUseOneVersion() {
    api.put(
            "jobs/sharded",
            ProbeJob.definition(
                ProbeJob.waitingFor(gate), "\"shards\": {\"count\": 3, \"parallelism\": 1}"))
        .ok();
    String run = api.trigger("sharded", "");
    api.awaitState(run, "running");
    api.upload("probe", ProbeJob.jar(2)).ok();
    assertThat(api.delete("jars/probe/versions/1").refusal(409))
        .endsWith("runs use it: " + run + " of sharded");

    ProbeJob.open(gate);
    api.awaitState(run, "succeeded");
    assertThat(texts(api.all("runs?parent=" + run), "jarVersion")).containsExactly("1", "1", "1");
  }

  @Test
  void concurrentUploadsGiveEachContentOneVersion() {
    List<CompletableFuture<JsonNode>> uploads =
        IntStream.range(0, 9)
            .mapToObj(index -> ProbeJob.jar(index % 3 + 1))
            .map(
                jar ->
                    CompletableFuture.supplyAsync(
                        () -> api.upload("new", jar).ok(), task -> new Thread(task).start()))
            .toList();
    assertThat(
            uploads.stream()
                .map(CompletableFuture::join)
                .map(jar -> jar.get("version") + " " + jar.get("sha256"))
                .distinct())
        .hasSize(3);
    assertThat(texts(api.all("jars/new/versions"), "version")).containsExactly("3", "2", "1");
  }

  @Test
  void createsTheSuggestedJobsOnRequestAndChangesNone() {
    assertThat(api.upload("other", OTHER).ok().get("createdJobs")).isEmpty();
    api.put("jobs/by-hand", NOOP).ok();

    assertThat(api.send("PUT", "jars/other?createJobs=true", OTHER).ok().get("createdJobs"))
        .hasToString("[\"nightly\"]");
    assertThat(api.get("jobs/by-hand").ok().at("/handler/type").asText()).isEqualTo("noop");
    assertThat(api.get("jobs/nightly").ok().at("/triggers/0/nextAt").asText())
        .isEqualTo("2090-01-01T01:30:00Z");
    assertThat(api.awaitState(api.trigger("nightly", ""), "succeeded").get("result").asInt())
        .isEqualTo(2);
  }

  @Test
  void aSuggestionThatCannotBeSavedRefusesTheWholeUpload() {
    byte[] jar =
        JobJars.of(
            """
            import dev.detent.api.SuggestedJob;
            @SuggestedJob(name = "good")
            public class Good implements org.quartz.Job {
              public void execute(org.quartz.JobExecutionContext context) {}
              @SuggestedJob(name = "past", cron = "0 0 0 1 1 ? 2020") public static class Past extends Good {}
            }
            """);
    assertThat(api.send("PUT", "jars/probe?createJobs=true", jar).refusal(400))
        .startsWith("In the @SuggestedJob of Good$Past: triggers[0].cron");
    assertThat(api.all("jobs")).isEmpty();
    assertThat(history()).containsExactly("activated 1", "uploaded 1");
  }

  @Test
  void triggerNowChecksParamsAgainstTheRecord() {
    api.send("PUT", "jars/other?createJobs=true", OTHER).ok();

    assertThat(api.post("jobs/by-hand/trigger").refusal(400))
        .startsWith("params.count is required");
    assertThat(api.post("jobs/nightly/trigger", "{\"params\": {\"not\": \"x\"}}").refusal(400))
        .endsWith("Did you mean \"note\"?");
    assertThat(
            api.post(
                    "jobs/nightly/trigger-batch",
                    "{\"runs\": [{}, {\"params\": {\"count\": 1.5}}]}")
                .refusal(400))
        .startsWith("runs[1].params.count takes a whole number");
    assertThat(
            api.post(
                    "jobs/nightly/trigger",
                    "{\"params\": {\"count\": \"" + "0".repeat(250_000) + "\"}}")
                .refusal(400))
        .startsWith("params.count takes");
    assertThat(
            api.put("jobs/nightly", api.get("jobs/nightly").text().replace("\"count\":2", ""))
                .refusal(400))
        .startsWith("triggers[0].params.count is required");
    assertThat(api.all("runs")).isEmpty();
    api.awaitState(
        api.trigger("by-hand", "{\"params\": {\"count\": \"7\", \"note\": null}}"), "succeeded");

    api.put("secrets/count", "{\"value\": \"123456789\"}").ok();
    api.put(
            "jobs/nightly",
            api.get("jobs/nightly").text().replace("\"count\":2", "\"count\":\"${secret:count}\""))
        .ok();
    api.awaitState(api.trigger("nightly", ""), "succeeded");
  }

  private static JarDemand demandAt(Instant time) {
    return database.jdbi().withHandle(handle -> JarUses.demand(handle, time.toEpochMilli()));
  }

  private void pin(String job, int version) {
    api.put("jobs/" + job, ProbeJob.definition().replace("}}", ", \"version\": " + version + "}}"))
        .ok();
  }

  private int versionThatRuns(String job) {
    JsonNode run = api.awaitState(api.trigger(job, ""), "succeeded");
    assertThat(run.get("jarVersion")).isEqualTo(run.get("result"));
    return run.get("result").asInt();
  }

  private List<String> history() {
    return api.all("jars/probe/history").stream()
        .map(change -> change.get("action").asText() + " " + change.get("version"))
        .toList();
  }
}
