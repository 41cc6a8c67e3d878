package dev.detent.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.ApiClient;
import dev.detent.testing.ProbeJob;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TriggerNowTest extends NodeFixture {
  @Test
  void runsWithMergedParamsAndGivesTheResult() {
    api.put("jobs/sum", ProbeJob.definition("\"params\": {\"result\": 1, \"currency\": \"EUR\"}"))
        .ok();
    ApiClient.Answer answer =
        api.post("jobs/sum/trigger?wait=60s", "{\"params\": {\"result\": {\"total\": 42.10}}}");

    JsonNode run = answer.json();
    assertThat(answer.status()).isEqualTo(200);
    assertThat(run.get("state").textValue()).isEqualTo("succeeded");
    assertThat(run.get("params").toString())
        .isEqualTo("{\"result\":{\"total\":42.10},\"currency\":\"EUR\"}");
    assertThat(run.get("result").toString()).isEqualTo("{\"total\":42.10}");
    assertThat(run.get("node").textValue()).isEqualTo("node-a");
    assertThat(texts(run.get("attempts"), "outcome")).containsExactly("succeeded");
  }

  @Test
  void aFailureIsRecordedWithItsStackAndNotRepeated() {
    api.put("jobs/broken", ProbeJob.definition("\"params\": {\"fail\": \"no ledger\"}")).ok();
    JsonNode run = api.awaitState(api.trigger("broken", ""), "failed");
    assertThat(run.get("reason").textValue()).isEqualTo("error");
    assertThat(texts(run.get("attempts"), "error"))
        .containsExactly("java.lang.IllegalStateException: no ledger");
    assertThat(run.at("/attempts/0/stack").textValue()).contains("probe.Probe.execute");
  }

  @Test
  void runsThatEndTogetherKeepTheirOwnOutcomes() {
    api.put("jobs/mixed", ProbeJob.definition()).ok();
    String runs =
        IntStream.range(0, 200)
            .mapToObj(
                n ->
                    "{\"params\": {\"%s\": \"it's ? \\\\ %d\"}}"
                        .formatted(n % 3 == 0 ? "fail" : "result", n))
            .collect(Collectors.joining(",", "{\"runs\": [", "]}"));
    ApiClient.Answer answer = api.post("jobs/mixed/trigger-batch?wait=60s", runs);
    assertThat(answer.status()).isEqualTo(200);
    for (int n = 0; n < 200; n++) {
      JsonNode run = api.get("runs/" + answer.json().get("ids").get(n).textValue()).ok();
      assertThat(run.at(n % 3 == 0 ? "/attempts/0/error" : "/result").textValue())
          .endsWith("it's ? \\ " + n);
    }
  }

  @Test
  void aDelayedRunNeverStartsEarly() {
    api.put("jobs/later", NOOP).ok();
    ApiClient.Answer answer = api.post("jobs/later/trigger?wait=10ms", "{\"delay\": \"1h\"}");
    assertThat(answer.status()).isEqualTo(202);
    assertThat(answer.json().get("reason").textValue()).isEqualTo("not-due");

    JsonNode run = api.awaitState(api.trigger("later", "{\"delay\": \"700ms\"}"), "succeeded");
    assertThat(Instant.parse(run.get("startedAt").textValue()))
        .isAfterOrEqualTo(Instant.parse(run.get("scheduledAt").textValue()));

    JsonNode past =
        api.awaitState(
            api.trigger("later", "{\"at\": \"2020-05-01T12:00:00+02:00\"}"), "succeeded");
    assertThat(past.get("scheduledAt").textValue()).isEqualTo("2020-05-01T10:00:00Z");
  }

  @Test
  void highPriorityOvertakesABacklog() {
    occupyAllWorkers();
    api.put("jobs/work", NOOP).ok();
    String low = api.trigger("work", "{\"priority\": \"low\"}");
    List<String> backlog = api.triggerMany("work", 200, "{}");
    String high = api.trigger("work", "{\"priority\": \"high\"}");
    assertThat(api.get("runs/" + high).json().get("reason").textValue()).isEqualTo("no-worker");
    ProbeJob.open(gate);

    Function<String, Instant> start =
        id -> Instant.parse(api.awaitState(id, "succeeded").get("startedAt").textValue());
    assertThat(start.apply(high)).isBefore(start.apply(backlog.get(100)));
    assertThat(start.apply(backlog.get(100))).isBefore(start.apply(low));
  }

  @Test
  void aRepeatedKeyGivesTheFirstRun() {
    api.put("jobs/pay", NOOP).ok();
    api.put("jobs/other", NOOP).ok();
    ApiClient keyed = api.with("Idempotency-Key", "invoice-7");
    Set<String> ids =
        IntStream.range(0, 20)
            .mapToObj(
                n ->
                    CompletableFuture.supplyAsync(
                        () -> keyed.trigger("pay", "{\"params\": {\"a\": 1, \"b\": 2}}"),
                        task -> new Thread(task).start()))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .collect(Collectors.toSet());

    assertThat(ids).containsExactly(keyed.trigger("pay", "{\"params\":{\"b\":2,\"a\":1}}"));
    assertThat(keyed.post("jobs/pay/trigger", "{\"params\": {\"a\": 2}}").refusal(409))
        .contains("invoice-7");
    assertThat(api.all("runs?job=pay")).hasSize(1);
    assertThat(keyed.trigger("other", "")).isNotIn(ids);

    ApiClient batch = api.with("Idempotency-Key", "batch-1");
    assertThat(batch.triggerMany("pay", 3, "{}")).isEqualTo(batch.triggerMany("pay", 3, "{}"));
  }

  @Test
  void aBatchWithOneBadRunMakesNone() {
    api.put("jobs/all", NOOP).ok();
    assertThat(
            api.post("jobs/all/trigger-batch", "{\"runs\": [{}, {\"delay\": \"soon\"}]}")
                .refusal(400))
        .startsWith("runs[1].delay takes");
    String tooMany = "{\"runs\": [" + "{},".repeat(1000) + "{}]}";
    assertThat(api.post("jobs/all/trigger-batch", tooMany).refusal(400)).contains("up to 1000");
    String dense = "{\"params\": {\"a\": [" + "{},".repeat(4_000) + "0]}},";
    assertThat(
            api.post("jobs/all/trigger-batch", "{\"runs\": [" + dense.repeat(999) + "{}]}")
                .refusal(400))
        .contains("Token count");
    assertThat(api.post("jobs/all/trigger?wait=soon").refusal(400)).startsWith("wait takes");
    assertThat(api.post("jobs/all/trigger?wiat=5s").refusal(400))
        .contains("Did you mean \"wait\"?");
    assertThat(api.all("runs")).isEmpty();
  }

  @Test
  void aRunEndsOnItsVersionAndTheNextUsesTheNewOne() {
    api.put("jobs/latest", ProbeJob.definition(ProbeJob.waitingFor(gate))).ok();
    api.put(
            "jobs/pinned",
            ProbeJob.definition()
                .replace("\"jar\": \"probe\"", "\"jar\": \"probe\", \"version\": 1"))
        .ok();
    String first = api.trigger("latest", "");
    api.awaitState(first, "running");
    assertThat(api.upload("probe", ProbeJob.jar(2)).ok().get("version").intValue()).isEqualTo(2);
    ProbeJob.open(gate);

    assertThat(api.awaitState(first, "succeeded").get("result").intValue()).isEqualTo(1);
    assertThat(api.awaitState(api.trigger("latest", ""), "succeeded").get("result").intValue())
        .isEqualTo(2);
    assertThat(api.awaitState(api.trigger("pinned", ""), "succeeded").get("result").intValue())
        .isEqualTo(1);
  }

  @Test
  void aCutOffJarIsRefusedAndTheOldVersionStays() {
    byte[] jar = ProbeJob.jar(2);
    assertThat(api.upload("probe", Arrays.copyOf(jar, jar.length - 30)).refusal(400))
        .contains("cut off");
    assertThat(api.get("jars/probe").ok().get("version").intValue()).isEqualTo(1);
  }

  @Test
  void anOversizedResultIsLeftOutAndTheRunStillSucceeds() {
    api.put("jobs/big", ProbeJob.definition()).ok();
    JsonNode kept =
        api.awaitState(api.trigger("big", "{\"params\": {\"resultSize\": 1000000}}"), "succeeded");
    assertThat(kept.get("result").textValue()).hasSize(1_000_000);

    String id = api.trigger("big", "{\"params\": {\"resultSize\": 2000000}}");
    assertThat(api.awaitState(id, "succeeded").get("loggedErrors").booleanValue()).isTrue();
    assertThat(api.get("runs/" + id + "/logs").text()).contains("The result was not kept");
  }

  @Test
  void filtersAndPagesRunsNewestFirst() {
    api.put("jobs/a", NOOP).ok();
    api.put("jobs/b", ProbeJob.definition("\"params\": {\"fail\": \"x\"}")).ok();
    String old = api.trigger("a", "{\"at\": \"2020-01-01T00:00:00Z\"}");
    String failed = api.trigger("b", "");
    String future = api.trigger("a", "{\"at\": \"2090-01-01T00:00:00Z\"}");
    api.awaitState(old, "succeeded");
    api.awaitState(failed, "failed");
    Function<String, List<String>> ids = query -> texts(api.all("runs?" + query), "id");

    assertThat(ids.apply("")).containsExactly(future, failed, old);
    assertThat(ids.apply("job=a")).containsExactly(future, old);
    assertThat(ids.apply("state=failed")).containsExactly(failed);
    assertThat(ids.apply("state=queued&job=a")).containsExactly(future);
    assertThat(ids.apply("state=succeeded&job=a")).containsExactly(old);
    assertThat(ids.apply("node=node-a")).containsExactly(failed, old);
    assertThat(ids.apply("from=2020-01-01T01:00:00+01:00&to=2090-01-01T00:00:00Z"))
        .containsExactly(failed, old);
    String cursor = api.get("runs?limit=2").ok().get("next").textValue();
    assertThat(texts(api.get("runs?cursor=" + cursor).ok().get("items"), "id"))
        .containsExactly(old);

    api.in("elsewhere").get("runs/" + old).refusal(404);
    api.in("elsewhere").get("runs/" + old + "/logs").refusal(404);
    api.get("runs/no-such-run").refusal(404);
    api.get("runs?limit=1001").refusal(400);
  }
}
