package dev.detent.http;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.ApiClient;
import dev.detent.testing.ProbeJob;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BackfillApiTest extends NodeFixture {
  private static final String NIGHTLY =
      "'name': 'nightly', 'cron': '30 2 * * *', 'zone': 'Europe/Zurich', 'paused': true, 'params': {'b': 2}";

  @Test
  void makesEachPastTimeOnceAndInOrder() {
    api.put("calendars/days", "{\"weekend\": [], \"off\": [\"2024-04-01\"]}").ok();
    api.put(
            "jobs/job",
            ProbeJob.triggeredBy(NIGHTLY + ", 'calendar': 'days'", "\"params\": {\"a\": 1}"))
        .ok();
    List<String> times =
        List.of("2024-03-30T01:30:00Z", "2024-03-31T01:00:00Z", "2024-04-02T00:30:00Z");
    String range = range("03-30", "04-03", "");

    JsonNode dryRun = api.post("jobs/job/backfill?dryRun=true", range).ok();
    assertThat(dryRun.get("times").valueStream().map(JsonNode::asText)).isEqualTo(times);
    assertThat(api.all("runs")).isEmpty();
    assertThat(api.all("backfills")).isEmpty();

    ApiClient.Answer made = api.post("jobs/job/backfill", range);
    assertThat(made.status()).isEqualTo(202);
    awaitRuns(made.json(), "succeeded", 3);
    List<JsonNode> runs = new ArrayList<>(api.all("runs?job=job"));
    Collections.reverse(runs);
    assertThat(texts(runs, "scheduledAt")).isEqualTo(times);
    assertThat(texts(runs, "trigger")).containsOnly("nightly");
    assertThat(instant(runs.get(2), "startedAt"))
        .isAfterOrEqualTo(instant(runs.get(1), "finishedAt"));
    assertThat(api.get("runs/" + runs.get(0).get("id").asText()).ok().get("params"))
        .hasToString("{\"a\":1,\"b\":2}");

    assertThat(countOf(range("03-29", "04-03", ""))).isEqualTo(1);
    assertThat(countOf(range("03-29", "04-03", ", \"repeat\": \"failed\""))).isEqualTo(1);
    assertThat(countOf(range("03-29", "04-03", ", \"repeat\": \"all\""))).isEqualTo(4);
  }

  @Test
  void runsAFewAtATimeAndIsCancelledAsAWhole() {
    api.put("jobs/job", ProbeJob.triggeredBy(NIGHTLY, ProbeJob.waitingFor(gate))).ok();
    String range = range("01-01", "01-11", ", \"parallelism\": 2");
    JsonNode backfill = api.post("jobs/job/backfill", range).ok();
    awaitRuns(backfill, "running", 2);
    assertThat(texts(api.all("runs?state=queued"), "reason"))
        .hasSize(8)
        .containsOnly("parallelism");
    assertThat(countOf(range)).isZero();

    api.post("backfills/" + backfill.get("id").asText() + "/cancel").ok();

    awaitRuns(backfill, "cancelled", 10);
    assertThat(countOf(range)).as("the two that had started have run").isEqualTo(8);
    assertThat(countOf(range("01-01", "01-11", ", \"repeat\": \"failed\""))).isEqualTo(10);
    assertThat(api.in("elsewhere").get("backfills/" + backfill.get("id").asText()).status())
        .isEqualTo(404);
  }

  @Test
  void aSkippedTimeHasNotRunAndTheFutureIsLeftToTheTrigger() {
    api.put("jobs/job", ProbeJob.triggeredBy("'every': '100ms'", ProbeJob.waitingFor(gate))).ok();
    patiently().until(() -> api.all("runs?state=skipped").size() >= 2);
    api.post("jobs/job/triggers/1/pause").ok();
    ProbeJob.open(gate);
    Instant ran =
        instant(
            patiently()
                .until(() -> api.all("runs?state=succeeded"), runs -> !runs.isEmpty())
                .get(0),
            "scheduledAt");

    JsonNode plan =
        api.post(
                "jobs/job/backfill?dryRun=true",
                "{\"from\": \"%s\", \"to\": \"2100-01-01T00:00:00Z\"}"
                    .formatted(ran.minusMillis(100)))
            .ok();

    assertThat(plan.get("times").valueStream().map(time -> Instant.parse(time.asText())))
        .startsWith(ran.minusMillis(100), ran.plusMillis(100), ran.plusMillis(200));
    assertThat(plan.get("leftOut").asInt()).isEqualTo(1);
    assertThat(plan.get("to")).isEqualTo(plan.get("createdAt"));
  }

  @Test
  void callsThatComeTogetherMakeNoTimeTwice() {
    api.put("jobs/job", ProbeJob.triggeredBy("'cron': '*/5 * * * *'", "\"paused\": true")).ok();

    List<CompletableFuture<JsonNode>> calls =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> api.post("jobs/job/backfill", range("01-01", "01-05", "")).ok()))
            .limit(2)
            .toList();

    assertThat(calls.stream().mapToInt(call -> call.join().get("count").asInt()).sum())
        .isEqualTo(4 * 288);
    assertThat(texts(api.all("runs"), "scheduledAt")).hasSize(4 * 288).doesNotHaveDuplicates();
  }

  @Test
  void refusesWhatItCannotDo() {
    api.put(
            "jobs/job",
            ProbeJob.definition(
                "\"triggers\": [{\"every\": \"1s\", \"paused\": true}, {\"delay\": \"1h\"}]"))
        .ok();

    Map.of(
            range("01-01", "01-02", ""),
                "trigger takes the name of one of the job's triggers [1, 2]",
            range("01-01", "01-02", ", \"trigger\": \"2\""), "trigger names a delay",
            range("01-01", "12-31", ", \"trigger\": \"1\""),
                "to takes a range with up to 100000 times, which ends at 2024-01-02T03:46:40Z",
            range("01-02", "01-01", ""), "to takes a time after from",
            range("01-01", "01-02", ", \"trigger\": \"1\"").replace("2024", "2100"),
                "from takes a time in the past")
        .forEach(
            (body, says) ->
                assertThat(api.post("jobs/job/backfill", body).refusal(400)).startsWith(says));
    assertThat(api.all("runs")).isEmpty();
  }

  private int countOf(String request) {
    return api.post("jobs/job/backfill?dryRun=true", request).ok().get("count").asInt();
  }

  private void awaitRuns(JsonNode backfill, String state, int count) {
    patiently()
        .until(
            () ->
                api.get("backfills/" + backfill.get("id").asText())
                        .ok()
                        .at("/runs/" + state)
                        .asInt()
                    == count);
  }

  private static String range(String from, String to, String more) {
    return "{\"from\": \"2024-%sT00:00:00Z\", \"to\": \"2024-%sT00:00:00Z\"%s}"
        .formatted(from, to, more);
  }
}
