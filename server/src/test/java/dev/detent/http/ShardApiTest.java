package dev.detent.http;

import static dev.detent.testing.Patience.patiently;
import static dev.detent.testing.ShardJobs.awaitShards;
import static dev.detent.testing.ShardJobs.definition;
import static dev.detent.testing.ShardJobs.json;
import static dev.detent.testing.ShardJobs.mostAtOnce;
import static dev.detent.testing.ShardJobs.noop;
import static dev.detent.testing.ShardJobs.request;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.JobJars;
import dev.detent.testing.ProbeJob;
import dev.detent.testing.ShardJobs;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sharded runs on one node. */
class ShardApiTest extends NodeFixture {
  @BeforeEach
  void uploadJar() {
    api.upload("parts", ShardJobs.jar()).ok();
  }

  @AfterEach
  void theSweeperHadNothingToMend() {
    assertThat(problems("repaired")).isEmpty();
  }

  @Test
  void eachShardGetsItsItemAndTheParamsWhichAreStoredOnce() {
    api.put("jobs/job", definition("Part", "'shards': {'items': ['north', 7, {'a': 1.50}]}")).ok();
    String id = api.trigger("job", request(gate, "'text': '" + "x".repeat(70_000) + "'"));

    JsonNode parent = api.awaitState(id, "succeeded");

    assertThat(parent.at("/shards/succeeded").intValue()).isEqualTo(3);
    assertThat(parent.get("progress").doubleValue()).isEqualTo(1);
    assertThat(texts(api.all("runs"), "id")).containsExactly(id);
    assertThat(texts(api.all("runs?job=job&state=succeeded"), "id")).containsExactly(id);
    List<JsonNode> shards = shards(id).stream().map(this::whole).toList();
    assertThat(shards)
        .extracting(shard -> shard.get("shard").toString())
        .containsExactly(
            json("{'index':0,'count':3,'item':'north'}"),
            json("{'index':1,'count':3,'item':7}"),
            json("{'index':2,'count':3,'item':{'a':1.50}}"));
    assertThat(shards)
        .extracting(shard -> shard.at("/result/item").textValue())
        .containsExactly("north", "7", json("{'a':1.50}"));
    assertThat(shards)
        .allSatisfy(
            shard -> {
              assertThat(shard.at("/result/text").intValue()).isEqualTo(70_000);
              assertThat(shard.get("params")).isEqualTo(parent.get("params"));
              assertThat(shard.get("parent").textValue()).isEqualTo(id);
              assertThat(shard.get("scheduledAt")).isEqualTo(parent.get("scheduledAt"));
              assertThat(instant(shard, "finishedAt"))
                  .isBeforeOrEqualTo(instant(parent, "finishedAt"));
            });
    assertThat(api.get("runs/" + shards.get(1).get("id").textValue() + "/logs").text())
        .isEqualTo("shard 1\n");
    int copies =
        database
            .jdbi()
            .withHandle(
                handle ->
                    handle
                        .select("SELECT COUNT(*) FROM run WHERE LENGTH(params) > 70000")
                        .mapTo(int.class)
                        .one());
    assertThat(copies).isEqualTo(1);
  }

  @Test
  void aQuartzJobFindsItsShardInItsDataMap() {
    api.upload(
            "quartz",
            JobJars.of(
                """
        public class Where implements org.quartz.Job {
          public void execute(org.quartz.JobExecutionContext context) {
            var map = context.getMergedJobDataMap();
            context.setResult((String) map.get("detent.shardIndex") + map.get("detent.shardCount") + map.get("detent.shardItem"));
          }
        }
        """))
        .ok();
    api.put(
            "jobs/job",
            json(
                "{'handler': {'type': 'jar', 'jar': 'quartz', 'class': 'Where'}, 'shards': {'items': ['a', 'b']}}"))
        .ok();

    assertThat(shards(finish("", "succeeded")))
        .extracting(shard -> whole(shard).get("result").textValue())
        .containsExactly("02a", "12b");
  }

  @Test
  void codeSplitsIntoMoreThanOneBatchAndReducesInOrder() {
    api.put("jobs/job", definition("Sum", "'pool': 'wide', 'shards': {'split': true}")).ok();
    api.put("pools/wide", json("{'size': 100}")).ok();

    String id = finish("'items': 2100", "succeeded");

    assertThat(api.get("runs/" + id).ok().get("result").longValue()).isEqualTo(2100 * 2101 / 2);
    List<JsonNode> children = api.all("runs?parent=" + id);
    assertThat(children).hasSize(2102);
    assertThat(children.get(0).get("step").textValue()).isEqualTo("reduce");
    assertThat(whole(children.get(2101)).get("result").intValue()).isEqualTo(2100);
    assertThat(api.get("runs/" + finish("'items': 0", "succeeded")).ok().get("result").longValue())
        .isZero();
  }

  @Test
  void aSplitIntoTooManyShardsFailsAndSaysWhy() {
    api.put("jobs/job", definition("Sum", "'shards': {'split': true}, 'retry': {'attempts': 3}"))
        .ok();

    List<JsonNode> children = api.all("runs?parent=" + finish("'items': 100001", "failed"));

    assertThat(children).hasSize(1);
    assertThat(texts(whole(children.get(0)).get("attempts"), "error"))
        .singleElement()
        .asString()
        .contains("takes up to 100000 items, but got 100001");
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, -2, 1})
  void aRetryRepeatsOnlyTheStepOrShardThatFailed(int failing) {
    api.put("jobs/job", definition("Sum", "'shards': {'split': true}")).ok();
    String id = finish("'items': 3, 'failing': [" + failing + "]", "failed");
    assertThat(api.get("runs/" + id).ok().get("reason").textValue()).isEqualTo("child-failed");

    ProbeJob.open(gate);
    api.post("runs/" + id + "/retry").ok();

    JsonNode parent = api.awaitState(id, "succeeded");
    assertThat(parent.get("result").intValue()).isEqualTo(6);
    assertThat(texts(parent.get("attempts"), "outcome")).containsExactly("failed", "succeeded");
    assertThat(api.all("runs?parent=" + id))
        .extracting(this::attempts)
        .containsExactlyInAnyOrder(1, 1, 1, 1, 2);
  }

  @Test
  void aShardHasItsOwnRetriesAndResumesFromItsCheckpoint() {
    api.put(
            "jobs/job",
            definition("Part", "'shards': {'count': 4}, 'retry': {'attempts': 2, 'backoff': '0s'}"))
        .ok();
    String id = finish("'failing': [1, 2]", "failed");
    assertThat(shards(id)).extracting(this::attempts).containsExactly(1, 2, 2, 1);
    assertThat(api.get("runs/" + id).ok().at("/attempts/0/error").textValue())
        .contains("2 succeeded, 2 failed");

    ProbeJob.open(gate);
    String shard = shards(id).get(1).get("id").textValue();
    api.post("runs/" + shard + "/retry").ok();

    assertThat(api.awaitState(shard, "succeeded").at("/result/earlierTries").intValue())
        .isEqualTo(2);
    api.awaitState(id, "failed");
    assertThat(shards(id)).extracting(this::attempts).containsExactly(1, 3, 2, 1);
    api.post("runs/" + id + "/retry").ok();
    api.awaitState(id, "succeeded");
    assertThat(shards(id)).extracting(this::attempts).containsExactly(1, 3, 3, 1);
  }

  @Test
  void aShardIsCancelledAndRetriedWhileItsParentGoesOn() {
    api.put("jobs/job", definition("Part", "'shards': {'count': 3, 'parallelism': 1}")).ok();
    String id = api.trigger("job", request(gate, "'waiting': [0]"));
    awaitShards(api, id, "running", 1);
    String last = shards(id).get(2).get("id").textValue();
    assertThat(api.get("runs/" + last).ok().get("reason").textValue()).isEqualTo("parallelism");

    api.post("runs/" + last + "/cancel").ok();
    awaitShards(api, id, "cancelled", 1);
    api.post("runs/" + last + "/retry").ok();
    ProbeJob.open(gate);

    assertThat(api.awaitState(id, "succeeded").get("attempts")).hasSize(1);
  }

  @Test
  void toleratedFailuresAreLeftOutOfTheReduce() {
    api.put("jobs/job", definition("Sum", "'shards': {'split': true, 'tolerate': 2}")).ok();

    String id = finish("'items': 4, 'failing': [0, 3]", "succeeded");

    assertThat(api.get("runs/" + id).ok().get("result").intValue()).isEqualTo(5);
    assertThat(api.post("runs/" + shards(id).get(0).get("id").textValue() + "/retry").refusal(409))
        .contains("its parent has succeeded");
    assertThat(api.all("runs?parent=" + finish("'items': 4, 'failing': [0, 1, 3]", "failed")))
        .extracting(child -> child.get("step").asText())
        .doesNotContain("reduce");
  }

  @Test
  void oneFailureCancelsTheRestIfTheJobSaysSo() {
    api.put(
            "jobs/job",
            definition("Part", "'shards': {'count': 6, 'parallelism': 2, 'onFailure': 'cancel'}"))
        .ok();

    String id = finish("'waiting': [0], 'failing': [1]", "failed");

    assertThat(texts(shards(id), "state"))
        .containsExactly("cancelled", "failed", "cancelled", "cancelled", "cancelled", "cancelled");
    ProbeJob.open(gate);
    api.post("runs/" + id + "/retry").ok();
    assertThat(api.awaitState(id, "succeeded").at("/shards/succeeded").intValue()).isEqualTo(6);
  }

  @Test
  void cancellingReachesEveryShardAndTheParentShowsProgressMeanwhile() {
    api.put("jobs/job", definition("Part", "'shards': {'count': 2500}")).ok();
    String id = api.trigger("job", request(gate, "'waiting': [1, 2, 3, 4]"));
    patiently().until(() -> api.get("runs/" + id).ok().path("progress").asDouble() == 3.0 / 2500);
    assertThat(api.get("runs/" + id).ok().get("shards").toString())
        .isEqualTo(
            json(
                "{'count':2500,'queued':2495,'running':4,'succeeded':1,'failed':0,'cancelled':0,'skipped':0}"));

    api.post("runs/" + id + "/cancel").ok();

    assertThat(api.awaitState(id, "cancelled").at("/shards/cancelled").intValue()).isEqualTo(2499);
    assertThat(api.all("runs?state=cancelled&parent=" + id)).hasSize(2499);
  }

  @Test
  void pausingHoldsShardsAndTheyDoNotWaitBehindTheNextRun() {
    api.put(
            "jobs/job",
            definition(
                "Part", "'shards': {'count': 6, 'parallelism': 2}, 'concurrency': 1, 'mutex': 'm'"))
        .ok();
    List<String> ids = api.triggerMany("job", 2, request(gate, "'waiting': [0, 1]"));
    awaitShards(api, ids.get(0), "running", 2);
    assertThat(api.get("runs/" + ids.get(1)).ok().get("reason").textValue())
        .isEqualTo("concurrency");

    api.post("jobs/job/pause").ok();
    ProbeJob.open(gate);
    awaitShards(api, ids.get(0), "succeeded", 2);
    api.put("jobs/other", NOOP).ok();
    api.awaitState(api.trigger("other", ""), "succeeded");
    assertThat(texts(shards(ids.get(0)).subList(2, 6), "reason")).containsOnly("paused");
    api.post("jobs/job/resume").ok();

    assertThat(mostAtOnce(ids.stream().map(id -> api.awaitState(id, "succeeded")).toList()))
        .isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"any", "hash", "spread"})
  void parallelismCapsTheShardsUnderWay(String placement) {
    api.put(
            "jobs/job",
            definition(
                "Part",
                "'shards': {'count': 12, 'parallelism': 2, 'placement': '" + placement + "'}"))
        .ok();

    assertThat(mostAtOnce(shards(finish("'sleep': 15", "succeeded")))).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"any", "spread"})
  void aSingleRunDoesNotWaitForAnotherJobsShards(String placement) {
    api.put(
            "jobs/job",
            definition(
                "Part",
                "'pool': 'narrow', 'shards': {'count': 500, 'placement': '" + placement + "'}"))
        .ok();
    api.put("jobs/single", noop("'pool': 'narrow'")).ok();
    api.put("pools/narrow", json("{'size': 1}")).ok();
    List<String> ids = api.triggerMany("job", 3, request(gate, "'sleep': 30"));
    patiently()
        .until(
            () ->
                ids.stream()
                        .mapToInt(id -> api.get("runs/" + id).ok().at("/shards/succeeded").asInt())
                        .sum()
                    > 15);

    JsonNode single = api.awaitState(api.trigger("single", ""), "succeeded");

    api.delete("jobs/job").ok();
    ids.forEach(id -> api.awaitState(id, "cancelled"));
    assertThat(ids.stream().flatMap(id -> api.all("runs?state=succeeded&parent=" + id).stream()))
        .filteredOn(
            shard ->
                instant(shard, "startedAt").isAfter(instant(single, "scheduledAt"))
                    && instant(shard, "startedAt").isBefore(instant(single, "startedAt")))
        .hasSizeLessThan(60);
  }

  @Test
  void shardsDoNotWaitForABacklogThatCameAfterThem() {
    occupyAllWorkers();
    api.put("jobs/job", noop("'shards': {'count': 20}")).ok();
    api.put("jobs/plain", NOOP).ok();
    String id = api.trigger("job", "");
    List<String> backlog =
        IntStream.range(0, 60).mapToObj(unused -> api.trigger("plain", "")).toList();

    ProbeJob.open(gate);

    assertThat(instant(api.awaitState(id, "succeeded"), "finishedAt"))
        .isBeforeOrEqualTo(instant(api.awaitState(backlog.get(59), "succeeded"), "finishedAt"));
  }

  @Test
  void shardsKeepTheCodeThatTheirRunBeganWith() {
    api.put(
            "jobs/job",
            ProbeJob.definition(
                ProbeJob.waitingFor(gate), json("'shards': {'count': 3, 'parallelism': 1}")))
        .ok();
    String id = api.trigger("job", "");
    awaitShards(api, id, "running", 1);

    api.upload("probe", ProbeJob.jar(2)).ok();
    api.put("jobs/job", NOOP).ok();
    ProbeJob.open(gate);

    api.awaitState(id, "succeeded");
    assertThat(shards(id))
        .extracting(shard -> whole(shard).get("result").intValue())
        .containsExactly(1, 1, 1);
  }

  @Test
  void deletingTheJobCancelsTheShardsThatWaitAndLetsTheOthersEnd() {
    api.put("jobs/job", definition("Part", "'shards': {'count': 3, 'parallelism': 1}")).ok();
    String id = api.trigger("job", request(gate, "'waiting': [0]"));
    awaitShards(api, id, "running", 1);

    api.delete("jobs/job").ok();
    ProbeJob.open(gate);

    api.awaitState(id, "cancelled");
    assertThat(texts(shards(id), "state")).containsExactly("succeeded", "cancelled", "cancelled");
  }

  @Test
  void compensationRepeatsFailedShardsButNoBusinessFailure() {
    api.put(
            "jobs/job",
            definition(
                "Part", "'shards': {'count': 2}, 'compensation': {'after': '0s', 'attempts': 1}"))
        .ok();
    String refused = finish("'failing': [1], 'business': true", "failed");
    assertThat(api.get("runs/" + refused).ok().get("nextAttemptAt").isNull()).isTrue();

    String id = api.trigger("job", request(gate, "'failing': [1]"));

    patiently()
        .until(
            () -> api.get("runs/" + id).ok(),
            run ->
                run.get("compensations").intValue() == 1
                    && run.get("state").textValue().equals("failed"));
    assertThat(shards(id)).extracting(this::attempts).containsExactly(1, 2);
    assertThat(shards(refused)).extracting(this::attempts).containsExactly(1, 1);
  }

  @Test
  void aStreamingShardEndsWhenItsTimeIsOver() {
    api.put("jobs/job", definition("Counter", "'shards': {'count': 2}, 'streamFor': '200ms'")).ok();

    assertThat(shards(finish("", "succeeded")))
        .allSatisfy(
            shard ->
                assertThat(
                        Duration.between(instant(shard, "startedAt"), instant(shard, "finishedAt")))
                    .isGreaterThanOrEqualTo(Duration.ofMillis(200)));
  }

  @Test
  void aRetriedStreamingShardHasItsWholeTimeHoweverLongItWaited() {
    api.put(
            "jobs/job",
            definition("Counter", "'shards': {'count': 3, 'parallelism': 1}, 'timeout': '100ms'"))
        .ok();
    String id = finish("", "failed");
    api.put(
            "jobs/job",
            definition("Counter", "'shards': {'count': 3, 'parallelism': 1}, 'streamFor': '300ms'"))
        .ok();

    api.post("runs/" + id + "/retry").ok();

    api.awaitState(id, "succeeded");
    assertThat(shards(id))
        .extracting(shard -> whole(shard).get("attempts"))
        .allSatisfy(
            attempts -> {
              JsonNode last = attempts.get(attempts.size() - 1);
              assertThat(Duration.between(instant(last, "startedAt"), instant(last, "finishedAt")))
                  .isGreaterThanOrEqualTo(Duration.ofMillis(300));
            });
  }

  @Test
  void aReduceStepCannotBeRetriedAheadOfTheShards() {
    String shards = "'shards': {'split': true, 'tolerate': 1}";
    api.put("jobs/job", definition("Sum", shards)).ok();
    String id = finish("'items': 3, 'failing': [0, -2]", "failed");
    api.put("jobs/job", definition("Sum", shards + ", 'retry': {'attempts': 2, 'backoff': '1h'}"))
        .ok();
    api.post("runs/" + id + "/retry").ok();
    awaitShards(api, id, "queued", 1);

    String reduce = api.all("runs?parent=" + id).get(0).get("id").textValue();

    assertThat(api.post("runs/" + reduce + "/retry").refusal(409)).contains("retry its parent");
  }

  @Test
  void cancellingAShardThatWasRetriedStartsNoOther() {
    api.put("jobs/job", definition("Part", "'shards': {'count': 3}")).ok();
    String id = finish("'failing': [0, 1, 2]", "failed");
    String shard = "runs/" + shards(id).get(0).get("id").textValue();
    api.post("jobs/job/pause").ok();

    api.post(shard + "/retry").ok();
    api.post(shard + "/cancel").ok();
    api.post("jobs/job/resume").ok();

    api.awaitState(id, "failed");
    assertThat(shards(id)).extracting(this::attempts).containsExactly(1, 1, 1);
  }

  @Test
  void shardsOfACancelledRunAreNotCompensatedAndNeitherThatNorARefusalOpensTheBreaker() {
    api.put(
            "jobs/job",
            definition(
                "Part",
                "'shards': {'count': 2, 'parallelism': 1}, 'compensation': {'after': '1h'}, 'breaker': {'minRuns': 1, 'openFor': '1h'}"))
        .ok();
    finish("'failing': [0], 'business': true", "failed");
    String id = api.trigger("job", request(gate, "'waiting': [0]"));
    awaitShards(api, id, "running", 1);
    api.post("runs/" + id + "/cancel").ok();
    assertThat(texts(api.awaitState(id, "cancelled").get("attempts"), "outcome"))
        .containsExactly("cancelled");

    api.post("runs/" + shards(id).get(1).get("id").textValue() + "/retry").ok();

    assertThat(api.awaitState(id, "failed").get("nextAttemptAt").isNull()).isTrue();
    assertThat(api.get("jobs/job").ok().get("breakerState").textValue()).isEqualTo("closed");
    finish("'failing': [0]", "failed");
    assertThat(api.get("jobs/job").ok().get("breakerState").textValue()).isEqualTo("open");
  }

  @Test
  void deletingTheJobCancelsAShardThatWaitsForARetry() {
    api.put(
            "jobs/job",
            definition("Part", "'shards': {'count': 1}, 'retry': {'attempts': 2, 'backoff': '1h'}"))
        .ok();
    String id = api.trigger("job", request(gate, "'failing': [0]"));
    patiently().until(() -> texts(shards(id), "reason").contains("backoff"));

    api.delete("jobs/job").ok();

    api.awaitState(id, "cancelled");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'shards': {}                                    | shards takes one of count, items, perNode: true and split: true, but got none
      'shards': {'count': 2, 'items': ['a']}          | but got count and items
      'shards': {'count': 100001}                     | shards.count takes 1 to 100000, but got 100001
      'shards': {'items': []}                         | shards.items takes 1 to 100000 items
      'shards': {'items': ['a', null]}                | shards.items[1] takes a value
      'shards': {'items': 'a, b'}                     | shards.items takes a list
      'shards': {'split': true}                       | shards.split needs a job class that implements
      'shards': {'perNode': true, 'placement': 'hash'}| shards.placement cannot stand beside perNode
      'shards': {'count': 2, 'paralelism': 1}         | parallelism
      'nodes': {'require': ['a,b']}                   | nodes.require takes tags
      'rate': {'starts': 10}                          | rate.per is required
      """)
  void aBadDefinitionIsRefused(String fields, String cause) {
    assertThat(api.put("jobs/job", noop(fields)).refusal(400)).contains(cause);
  }

  private String finish(String params, String state) {
    JsonNode run = api.post("jobs/job/trigger?wait=80s", request(gate, params)).ok();
    assertThat(run.get("state").textValue()).as(run::toString).isEqualTo(state);
    return run.get("id").textValue();
  }

  private List<JsonNode> shards(String parent) {
    return ShardJobs.shards(api, parent);
  }

  private JsonNode whole(JsonNode summary) {
    return api.get("runs/" + summary.get("id").textValue()).ok();
  }

  private int attempts(JsonNode summary) {
    return whole(summary).get("attempts").size();
  }
}
