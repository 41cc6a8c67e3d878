package dev.detent.http;

import static dev.detent.testing.FailingJob.definition;
import static dev.detent.testing.FailingJob.steps;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.ApiClient;
import dev.detent.testing.FailingJob;
import dev.detent.testing.ProbeJob;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Concurrency and the breaker. */
class AdmissionApiTest extends NodeFixture {
  @BeforeEach
  void uploadJar() {
    api.upload("failing", FailingJob.jar()).ok();
  }

  @Test
  void limitedRunsTakeTurnsInOrder() {
    api.put("jobs/job", definition("\"concurrency\": 1")).ok();
    List<String> ids = api.triggerMany("job", 60, steps("ok"));
    List<JsonNode> runs = ids.stream().map(id -> api.awaitState(id, "succeeded")).toList();
    for (int turn = 1; turn < runs.size(); turn++) {
      assertThat(instant(runs.get(turn), "startedAt"))
          .isAfterOrEqualTo(instant(runs.get(turn - 1), "finishedAt"));
    }
    assertThat(problems("repaired")).isEmpty();
  }

  @Test
  void aLimitCountsRunsThatStartedBeforeItAndCanBeRaised() {
    api.put("jobs/job", ProbeJob.definition(ProbeJob.waitingFor(gate))).ok();
    api.awaitState(api.trigger("job", ""), "running");
    api.put("jobs/job", ProbeJob.definition(ProbeJob.waitingFor(gate), "\"concurrency\": 1")).ok();
    List<String> waiting = api.triggerMany("job", 3, "{}");
    api.put("jobs/other", NOOP).ok();
    api.awaitState(api.trigger("other", ""), "succeeded");
    assertThat(texts(api.all("runs?state=queued"), "reason"))
        .hasSize(3)
        .containsOnly("concurrency");

    api.post("runs/" + waiting.get(0) + "/cancel").ok();
    api.put("jobs/job", ProbeJob.definition(ProbeJob.waitingFor(gate), "\"concurrency\": 2")).ok();
    api.awaitState(waiting.get(1), "running");
    assertThat(api.get("runs/" + waiting.get(2)).ok().get("reason").textValue())
        .isEqualTo("concurrency");
    ProbeJob.open(gate);
    api.awaitState(waiting.get(2), "succeeded");
  }

  @Test
  void anOpenBreakerHoldsRunsUntilItIsReset() {
    api.put(
            "jobs/job",
            definition("\"breaker\": {\"failureRate\": 50, \"minRuns\": 4, \"openFor\": \"1h\"}"))
        .ok();
    for (String step : List.of("business", "business", "ok", "plain", "ok")) {
      api.post("jobs/job/trigger?wait=60s", steps(step)).ok();
    }
    assertThat(breakerState()).isEqualTo("closed");
    api.awaitState(api.trigger("job", steps("plain")), "failed");
    assertThat(breakerState()).isEqualTo("open");

    JsonNode held = api.post("jobs/job/trigger?wait=300ms", steps("ok")).ok();
    assertThat(held.get("reason").textValue()).isEqualTo("breaker");
    assertThat(texts(problems("open-breaker"), "job")).containsExactly("job");

    api.post("jobs/job/breaker/reset").ok();
    api.awaitState(held.get("id").textValue(), "succeeded");
    assertThat(problems("open-breaker")).isEmpty();
  }

  @Test
  void oneProbeAtATimeDecidesWhetherItCloses() {
    api.put("jobs/job", definition("\"breaker\": {\"minRuns\": 1, \"openFor\": \"400ms\"}")).ok();
    JsonNode tripped = api.awaitState(api.trigger("job", steps("plain")), "failed");
    String failingProbe = api.trigger("job", steps("plain"));
    String cancelledProbe = api.trigger("job", steps("hang"));
    List<String> rest = api.triggerMany("job", 10, steps("ok"));

    JsonNode first = api.awaitState(failingProbe, "failed");
    JsonNode second = api.awaitState(cancelledProbe, "running");
    assertThat(instant(first, "startedAt"))
        .isAfterOrEqualTo(instant(tripped, "finishedAt").plusMillis(400));
    assertThat(instant(second, "startedAt"))
        .isAfterOrEqualTo(instant(first, "finishedAt").plusMillis(400));
    assertThat(breakerState()).isEqualTo("probing");
    assertThat(texts(api.all("runs?state=queued"), "reason")).hasSize(10).containsOnly("breaker");

    api.post("runs/" + cancelledProbe + "/cancel").ok();
    rest.forEach(id -> api.awaitState(id, "succeeded"));
    assertThat(breakerState()).isEqualTo("closed");
    assertThat(problems("repaired")).isEmpty();
  }

  @Test
  void aFallbackRunsInTheirPlaceButIsNeverReplacedItself() {
    String breaker = "\"breaker\": {\"minRuns\": 1, \"openFor\": \"1h\", \"fallback\": \"%s\"}";
    api.put("jobs/spare", NOOP).ok();
    api.put("jobs/job", definition(breaker.formatted("spare"))).ok();
    api.put("jobs/spare", definition(breaker.formatted("job"))).ok();
    api.awaitState(api.trigger("job", steps("plain")), "failed");

    JsonNode skipped = api.awaitState(api.trigger("job", steps("plain")), "skipped");
    JsonNode instead = api.awaitState(skipped.get("replacedBy").textValue(), "failed");
    assertThat(skipped.get("reason").textValue()).isEqualTo("breaker");
    assertThat(instead.get("job").textValue()).isEqualTo("spare");
    assertThat(instead.get("replaces")).isEqualTo(skipped.get("id"));
    assertThat(instead.get("params")).isEqualTo(skipped.get("params"));
    assertThat(instead.get("scheduledAt")).isEqualTo(skipped.get("scheduledAt"));

    String held =
        api.awaitState(api.trigger("job", steps("ok")), "skipped").get("replacedBy").textValue();
    assertThat(api.get("runs/" + held + "?wait=300ms").ok().get("reason").textValue())
        .isEqualTo("breaker");
  }

  @Test
  void runsThatWereAlreadyHeldGetTheFallbackToo() {
    api.put("jobs/spare", NOOP).ok();
    api.put(
            "jobs/job",
            definition(
                "\"concurrency\": 1",
                "\"breaker\": {\"minRuns\": 2, \"openFor\": \"1h\", \"fallback\": \"spare\"}"))
        .ok();
    api.triggerMany("job", 5, steps("plain"));
    awaitNothingUnfinished();
    assertThat(texts(api.all("runs?job=job"), "state"))
        .containsExactly("skipped", "skipped", "skipped", "failed", "failed");
  }

  @Test
  void aJobThatIsDeletedAndMadeAgainKeepsItsSlotsAndItsKeys() {
    String single = ProbeJob.definition(ProbeJob.waitingFor(gate), "\"concurrency\": 1");
    ApiClient keyed = api.with("Idempotency-Key", "first");
    api.put("jobs/job", single).ok();
    String first = keyed.trigger("job", "");
    api.awaitState(first, "running");
    api.delete("jobs/job").ok();
    api.put("jobs/job", single).ok();

    assertThat(keyed.trigger("job", "")).isEqualTo(first);
    JsonNode second = api.post("jobs/job/trigger?wait=300ms").ok();
    assertThat(second.get("reason").textValue()).isEqualTo("concurrency");
    ProbeJob.open(gate);
    api.awaitState(second.get("id").textValue(), "succeeded");
    assertThat(problems("repaired")).isEmpty();
  }

  private String breakerState() {
    return api.get("jobs/job").ok().get("breakerState").textValue();
  }
}
