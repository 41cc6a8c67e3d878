package dev.detent.http;

import static dev.detent.testing.Patience.patiently;
import static dev.detent.testing.ShardJobs.json;
import static dev.detent.testing.ShardJobs.mostAtOnce;
import static dev.detent.testing.ShardJobs.noop;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.ApiClient;
import dev.detent.testing.ProbeJob;
import dev.detent.testing.ShardJobs;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keys, rates, mutexes, the cap on queued runs, and pools. */
class LimitApiTest extends NodeFixture {
  @AfterEach
  void theSweeperHadNothingToMend() {
    assertThat(problems("repaired")).isEmpty();
  }

  @Test
  void oneRunAtATimeForEachCustomer() {
    save("job", "'concurrencyPer': {'param': 'customer'}");
    List<String> ids = Stream.of("42", "'42'", "42.0", "7").map(this::triggerFor).toList();

    api.awaitState(ids.get(3), "running");

    assertThat(reasons(ids)).containsExactly("null", "concurrency", "concurrency", "null");
    ProbeJob.open(gate);
    assertThat(mostAtOnce(succeeded(ids.subList(0, 3)))).isEqualTo(1);
  }

  @Test
  void aKeyCountsForRunsThatWereQueuedBeforeItAndCanBeRaised() {
    save("job", "'paused': true");
    List<String> ids = Stream.of("1", "1", "1", "2").map(this::triggerFor).toList();
    save("job", "'concurrencyPer': {'param': 'customer'}");

    api.post("jobs/job/resume").ok();
    api.awaitState(ids.get(3), "running");
    assertThat(reasons(ids)).containsExactly("null", "concurrency", "concurrency", "null");

    save("job", "'concurrencyPer': {'param': 'customer', 'limit': 2}");
    api.awaitState(ids.get(1), "running");
    assertThat(reasons(ids).get(2)).isEqualTo("concurrency");
  }

  @Test
  void jobsThatShareAMutexTakeTurnsAndAPausedOneHoldsUpNoOther() {
    Stream.of("first", "second", "third").forEach(job -> save(job, "'mutex': 'ledger'"));
    String holder = api.trigger("first", "");
    api.awaitState(holder, "running");
    String paused = api.trigger("second", "");
    List<String> rest = api.triggerMany("third", 5, "{}");
    passTheQueue();
    assertThat(reasons(rest)).containsOnly("mutex");

    api.post("jobs/second/pause").ok();
    ProbeJob.open(gate);
    succeeded(rest);
    api.post("jobs/second/resume").ok();

    api.awaitState(paused, "succeeded");
    assertThat(
            mostAtOnce(
                api.all("runs").stream()
                    .filter(run -> !run.get("job").textValue().equals("marker"))
                    .toList()))
        .isEqualTo(1);
  }

  @Test
  void aRunIsFreeOnceItsJobHasNoMutex() {
    Stream.of("first", "second").forEach(job -> save(job, "'mutex': 'ledger'"));
    api.awaitState(api.triggerMany("first", 2, "{}").get(0), "running");
    String waiting = api.trigger("second", "");
    passTheQueue();

    save("second", "'priority': 'normal'");

    api.awaitState(waiting, "running");
  }

  @Test
  void noStretchOfTimeHasMoreStartsThanTheRate() {
    api.put("jobs/plain", noop("'rate': {'starts': 3, 'per': '200ms'}")).ok();
    api.put("jobs/sharded", noop("'rate': {'starts': 3, 'per': '200ms'}, 'shards': {'count': 12}"))
        .ok();
    List<String> ids = api.triggerMany("plain", 12, "{}");
    String parent = api.trigger("sharded", "");
    api.awaitState(parent, "succeeded");

    for (List<JsonNode> runs : List.of(succeeded(ids), ShardJobs.shards(api, parent))) {
      List<Instant> starts = runs.stream().map(run -> instant(run, "startedAt")).sorted().toList();
      for (int index = 3; index < 12; index++) {
        assertThat(starts.get(index)).isAfterOrEqualTo(starts.get(index - 3).plusMillis(200));
      }
    }
  }

  @Test
  void parentsWaitInTheQueueForTheirShardsRate() {
    api.put("jobs/job", noop("'rate': {'starts': 1, 'per': '1h'}, 'shards': {'count': 2}")).ok();
    ShardJobs.awaitShards(api, api.trigger("job", ""), "succeeded", 1);

    List<String> ids = api.triggerMany("job", 3, "{}");
    passTheQueue();

    assertThat(reasons(ids)).containsOnly("rate");
  }

  @Test
  void aRunWaitsForItsRateUntilThatIsRaised() {
    api.put("jobs/job", noop("'rate': {'starts': 1, 'per': '1h'}")).ok();
    List<String> ids = api.triggerMany("job", 2, "{}");
    api.awaitState(ids.get(0), "succeeded");
    assertThat(reasons(ids).get(1)).isEqualTo("rate");

    api.put("jobs/job", noop("'rate': {'starts': 2, 'per': '1h'}")).ok();

    api.awaitState(ids.get(1), "succeeded");
  }

  @Test
  void pastItsCapAJobTakesNoMoreRunsButAnswersRepeats() {
    save("job", "'maxQueued': 3, 'concurrency': 1");
    api.awaitState(api.trigger("job", ""), "running");
    ApiClient keyed = api.with("Idempotency-Key", "once");
    String first = keyed.trigger("job", "");
    assertThat(api.post("jobs/job/trigger-batch", json("{'runs': [{}, {}, {}]}")).refusal(429))
        .contains("has 1 queued runs", "maxQueued, 3");
    api.triggerMany("job", 2, "{}");

    ApiClient.Answer refused = api.post("jobs/job/trigger");

    assertThat(refused.status()).isEqualTo(429);
    assertThat(refused.header("Retry-After")).matches("\\d+");
    assertThat(keyed.trigger("job", "")).isEqualTo(first);
    api.post("runs/" + first + "/cancel").ok();
    api.trigger("job", "");
    assertThat(api.all("runs?state=queued")).hasSize(3);
  }

  @Test
  void aFloodedPoolDelaysNoOtherAndIsResizedWithoutARestart() {
    occupyAllWorkers();
    api.triggerMany("blocker", 50, "{}");
    assertThat(api.put("pools/reports", json("{'size': 1}")).ok().get("max").intValue())
        .isEqualTo(1);
    save("report", "'pool': 'reports'");
    List<String> ids = api.triggerMany("report", 8, "{}");
    api.awaitState(ids.get(0), "running");
    assertThat(reasons(ids).subList(1, 8)).containsOnly("no-worker");

    api.put("pools/reports", json("{'size': 6}")).ok();

    api.awaitState(ids.get(5), "running");
    assertThat(reasons(ids).subList(6, 8)).containsOnly("no-worker");
    patiently()
        .untilAsserted(
            () ->
                assertThat(api.all("pools"))
                    .extracting(JsonNode::toString)
                    .contains(
                        json("{'name':'reports','min':6,'max':6,'workers':6,'busyWorkers':6}")));
    assertThat(api.get("/metrics").text()).contains("detent_workers_busy{pool=\"reports\"} 6");
    assertThat(api.delete("pools/reports").status()).isEqualTo(204);
  }

  @Test
  void aPoolGrowsToItsMaximumUnderABacklog() {
    api.put("pools/elastic", json("{'min': 1, 'max': 2}")).ok();
    save("job", "'pool': 'elastic'");
    List<String> ids = api.triggerMany("job", 3, "{}");

    Instant limit = Instant.now().plusSeconds(8);
    BooleanSupplier grown = () -> reasons(ids).get(1).equals("null");
    BooleanSupplier machineIsBusy =
        () ->
            Instant.now().isAfter(limit)
                && api.all("nodes").get(0).at("/load/cpu").intValue() >= 80;
    patiently()
        .pollInterval(Duration.ofMillis(250))
        .until(() -> grown.getAsBoolean() || machineIsBusy.getAsBoolean());

    Assumptions.assumeTrue(grown.getAsBoolean(), "The machine is too busy for a pool to grow");
    assertThat(reasons(ids).get(2)).isEqualTo("no-worker");
  }

  @Test
  void runsAndShardsLeaveAFullPoolWithTheirJob() {
    api.put("pools/full", json("{'size': 1}")).ok();
    save("sharded", "'pool': 'full', 'shards': {'count': 3}");
    String parent = api.trigger("sharded", "");
    ShardJobs.awaitShards(api, parent, "running", 1);
    api.put("jobs/plain", noop("'pool': 'full'")).ok();
    String plain = api.trigger("plain", "");

    api.put("jobs/plain", NOOP).ok();
    save("sharded", "'shards': {'count': 3}");

    api.awaitState(plain, "succeeded");
    ShardJobs.awaitShards(api, parent, "running", 3);
  }

  @Test
  void queuedRunsFollowTheirJobToAnotherPoolAndTheOldOneGoes() {
    api.put("jobs/job", noop("'pool': 'misspelt', 'nodes': {'require': ['gpu']}")).ok();
    String id = api.trigger("job", "");
    assertThat(reasons(List.of(id))).containsExactly("no-node");
    assertThat(texts(problems("no-node"), "job")).containsExactly("job");

    api.put("jobs/job", NOOP).ok();

    api.awaitState(id, "succeeded");
    patiently()
        .untilAsserted(
            () -> assertThat(texts(api.all("pools"), "name")).doesNotContain("misspelt"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {}                    | either size, or min and max
      {'size': 2, 'max': 3} | either size, or min and max
      {'min': 5, 'max': 4}  | max takes 5 to 5000, but got 4
      {'min': 5}            | max is required
      {'size': 0}           | size takes 1 to 5000
      """)
  void aBadSizeIsRefused(String body, String cause) {
    assertThat(api.put("pools/any", json(body)).refusal(400)).contains(cause);
  }

  private void save(String job, String fields) {
    api.put("jobs/" + job, ProbeJob.definition(ProbeJob.waitingFor(gate), json(fields))).ok();
  }

  private String triggerFor(String customer) {
    return api.trigger("job", json("{'params': {'customer': " + customer + "}}"));
  }

  /** Returns once the claim has judged every run that was queued before. */
  private void passTheQueue() {
    api.put("jobs/marker", NOOP).ok();
    api.awaitState(api.trigger("marker", ""), "succeeded");
  }

  private List<String> reasons(List<String> ids) {
    return ids.stream().map(id -> api.get("runs/" + id).ok().get("reason").asText()).toList();
  }

  private List<JsonNode> succeeded(List<String> ids) {
    return ids.stream().map(id -> api.awaitState(id, "succeeded")).toList();
  }
}
