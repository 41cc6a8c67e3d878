package dev.detent.http;

import static dev.detent.testing.FailingJob.definition;
import static dev.detent.testing.FailingJob.steps;
import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.FailingJob;
import dev.detent.testing.ProbeJob;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Timeouts, cancelling, stuck attempts and draining. */
class StopApiTest extends NodeFixture {
  @BeforeEach
  void uploadJar() {
    api.upload("failing", FailingJob.jar()).ok();
  }

  @Test
  void aTimeoutStopsEachAttemptAndFollowsRetry() {
    api.put(
            "jobs/job",
            definition(
                "\"timeout\": \"300ms\"", "\"retry\": {\"attempts\": 2, \"backoff\": \"0s\"}"))
        .ok();
    JsonNode run = api.awaitState(api.trigger("job", steps("hang")), "failed");
    assertThat(run.get("reason").textValue()).isEqualTo("timeout");
    assertThat(texts(run.get("attempts"), "outcome")).containsExactly("timeout", "timeout");
    assertThat(run.at("/attempts/1/error").textValue()).contains("300ms");
    assertThat(run.at("/attempts/1/stack").textValue()).contains("failing.Failing.run");
  }

  @Test
  void heartbeatsKeepAnAttemptAliveAndSilenceEndsIt() {
    api.put("jobs/job", definition("\"heartbeatTimeout\": \"2s\"")).ok();
    String steady = api.trigger("job", steps("beat"));
    String silent = api.trigger("job", steps("beat-then-hang"));
    api.awaitState(steady, "succeeded");
    assertThat(api.awaitState(silent, "failed").at("/attempts/0/error").textValue())
        .contains("no heartbeat for 2s");
    assertThat(api.get("runs/" + silent + "/logs").text()).contains("beaten");
  }

  @Test
  void cancellingStopsTheAttemptAndNothingFollows() {
    api.put(
            "jobs/job",
            definition(
                "\"retry\": {\"attempts\": 5, \"backoff\": \"0s\"}",
                "\"compensation\": {\"after\": \"0s\"}"))
        .ok();
    String id = api.trigger("job", steps("hang", "ok"));
    patiently().until(() -> api.get("runs/" + id + "/logs").text().contains("hang"));
    api.post("runs/" + id + "/cancel").ok();

    JsonNode run = api.awaitState(id, "cancelled");
    assertThat(texts(run.get("attempts"), "outcome")).containsExactly("cancelled");
    assertThat(run.get("nextAttemptAt").isNull()).isTrue();

    api.post("runs/" + id + "/retry").ok();
    api.awaitState(id, "succeeded");
  }

  @Test
  void anInterruptThatAJobLeavesBehindHarmsNoOther() {
    api.put("jobs/job", definition()).ok();
    api.triggerMany("job", 20, steps("leave-interrupted"));
    api.triggerMany("job", 20, steps("ok"));
    awaitNothingUnfinished();
    assertThat(api.all("runs?state=succeeded")).hasSize(40);
  }

  @Test
  void stuckAttemptsAreShownAndKeepTheirSlotsButNotTheWorkers() {
    String deaf = "\"params\": {\"deaf\": true, \"say\": \"here\", \"gate\": \"" + gate + "\"}";
    api.put("jobs/deaf", ProbeJob.definition(deaf, "\"concurrency\": " + WORKERS)).ok();
    api.put("jobs/quick", NOOP).ok();
    List<String> stuck = api.triggerMany("deaf", WORKERS, "{}");
    stuck.forEach(
        id -> patiently().until(() -> api.get("runs/" + id + "/logs").text().contains("here")));
    stuck.forEach(id -> assertThat(api.post("runs/" + id + "/cancel").status()).isEqualTo(202));
    String next = api.trigger("deaf", "");

    api.awaitState(api.trigger("quick", ""), "succeeded");
    patiently()
        .untilAsserted(
            () ->
                assertThat(texts(problems("stuck-attempt"), "run"))
                    .containsExactlyInAnyOrderElementsOf(stuck));
    JsonNode attempt = api.awaitState(stuck.get(0), "running").at("/attempts/0");
    assertThat(attempt.get("stuck").booleanValue()).isTrue();
    assertThat(attempt.get("stack").textValue()).contains("probe.Probe.execute");
    assertThat(api.get("runs/" + next).ok().get("reason").textValue()).isEqualTo("concurrency");

    ProbeJob.open(gate);
    stuck.forEach(
        id ->
            assertThat(api.awaitState(id, "cancelled").at("/attempts/0/error").textValue())
                .contains("returned normally"));
    api.awaitState(next, "succeeded");
    assertThat(problems("stuck-attempt")).isEmpty();
  }

  @Test
  void aDrainCallStopsWhatIsLeftWithoutSpendingAnyBudget() {
    String path = "nodes/" + api.all("nodes").get(0).get("id").textValue();
    api.put("jobs/again", definition()).ok();
    api.put(
            "jobs/never-twice",
            definition("\"onNodeLoss\": \"fail\"", "\"compensation\": {\"after\": \"0s\"}"))
        .ok();
    String again = api.trigger("again", steps("hang", "hang", "hang", "hang", "hang", "ok"));
    String neverTwice = api.trigger("never-twice", steps("hang"));
    patiently().until(() -> api.get("runs/" + neverTwice + "/logs").text().contains("hang"));

    for (int drains = 1; drains <= 5; drains++) {
      int attempts = drains;
      patiently()
          .until(
              () -> api.get("runs/" + again + "/logs").text().split("hang", -1).length > attempts);
      assertThat(api.post(path + "/drain").ok().get("state").textValue()).isEqualTo("draining");
      assertThat(api.awaitState(again, "queued").get("reason").textValue()).isEqualTo("no-node");
      assertThat(texts(problems("no-node"), "job")).containsExactly("again");
      assertThat(api.get("/readyz").refusal(503)).contains("draining");
      assertThat(api.send("HEAD", "/readyz", new byte[0]).status()).isEqualTo(503);
      api.post(path + "/resume").ok();
    }

    assertThat(texts(api.awaitState(again, "succeeded").get("attempts"), "outcome"))
        .hasSize(6)
        .containsOnly("drained", "succeeded");
    JsonNode failed = api.awaitState(neverTwice, "failed");
    assertThat(failed.get("reason").textValue()).isEqualTo("node-lost");
    assertThat(failed.get("attempts")).hasSize(1);
    api.post("nodes/999/drain").refusal(404);
  }
}
