package dev.detent.http;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.ApiClient;
import dev.detent.testing.ProbeJob;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleApiTest extends NodeFixture {
  private static final String QUICK =
      "\"triggers\": [{\"name\": \"tick\", \"every\": \"200ms\", \"overlap\": \"%s\"}]";

  @Test
  void everyTimeFiresOnceAndNeverEarly() {
    api.put(
            "jobs/tick",
            ProbeJob.definition(
                "\"params\": {\"a\": 1}",
                "\"triggers\": [{\"cron\": \"* * * * * ?\", \"overlap\": \"allow\", \"params\": {\"b\": 2}}]"))
        .ok();
    patiently().until(() -> api.all("runs?state=succeeded").size() >= 3);

    List<Instant> times = scheduledTimes();
    assertThat(times)
        .isEqualTo(IntStream.range(0, times.size()).mapToObj(times.get(0)::plusSeconds).toList());
    for (JsonNode run : api.all("runs?state=succeeded")) {
      assertThat(instant(run, "startedAt")).isAfterOrEqualTo(instant(run, "scheduledAt"));
      assertThat(api.get("runs/" + run.get("id").textValue()).json().get("params").toString())
          .isEqualTo("{\"a\":1,\"b\":2}");
    }
  }

  @Test
  void anOverlapIsSkippedWithItsReason() {
    api.put("jobs/slow", ProbeJob.definition(ProbeJob.waitingFor(gate), QUICK.formatted("skip")))
        .ok();
    patiently().until(() -> api.all("runs?state=skipped").size() >= 3);
    assertThat(api.all("runs?state=running")).hasSize(1);
    assertThat(texts(api.all("runs?state=skipped"), "reason")).containsOnly("overlap");

    ProbeJob.open(gate);
    patiently().until(() -> api.all("runs?state=succeeded").size() >= 2);
  }

  @Test
  void queuedFiringsRunInOrderAndOneAtATime() {
    api.put("jobs/slow", ProbeJob.definition(ProbeJob.waitingFor(gate), QUICK.formatted("queue")))
        .ok();
    patiently().until(() -> api.all("runs?state=queued").size() >= 3);
    api.post("jobs/slow/triggers/tick/pause").ok();
    assertThat(api.all("runs?state=running")).hasSize(1);
    assertThat(texts(api.all("runs?state=queued"), "reason")).containsOnly("overlap");

    ProbeJob.open(gate);

    List<JsonNode> runs =
        patiently()
            .until(
                () -> api.all("runs"),
                all -> all.stream().allMatch(run -> run.hasNonNull("finishedAt")));
    assertThat(texts(runs, "state")).containsOnly("succeeded");
    for (int index = 1; index < runs.size(); index++) {
      assertThat(instant(runs.get(index - 1), "startedAt"))
          .isAfterOrEqualTo(instant(runs.get(index), "finishedAt"));
    }
  }

  @Test
  void aQueuedFiringWaitsForTheRetriesOfTheRunBeforeIt() {
    String failing = "'every': '100ms', 'overlap': 'queue', 'params': {'fail': 'no'}";
    String retry = "\"retry\": {\"attempts\": 2, \"backoff\": \"%s\"}";
    api.put("jobs/job", ProbeJob.triggeredBy(failing, retry.formatted("1h"))).ok();
    patiently().until(() -> api.all("runs").size() >= 3);
    api.post("jobs/job/triggers/1/pause").ok();
    List<String> ids = new ArrayList<>(texts(api.all("runs"), "id"));
    Collections.reverse(ids);
    patiently().until(() -> texts(api.all("runs"), "reason").contains("backoff"));
    assertThat(texts(api.all("runs"), "reason"))
        .containsOnlyOnce("backoff")
        .endsWith("backoff")
        .containsOnly("overlap", "backoff");

    api.put("jobs/job", ProbeJob.triggeredBy(failing, retry.formatted("50ms"))).ok();
    api.post("runs/" + ids.get(0) + "/cancel").ok();

    JsonNode second = api.awaitState(ids.get(1), "failed");
    JsonNode third = api.awaitState(ids.get(2), "failed");
    assertThat(instant(third, "startedAt")).isAfterOrEqualTo(instant(second, "finishedAt"));
  }

  @Test
  void aReplacingFiringCancelsTheLastRunAndWaitsUntilItHasStopped() {
    String deaf = ProbeJob.waitingFor(gate).replace("{", "{\"deaf\": true, ");
    api.put("jobs/slow", ProbeJob.definition(deaf, QUICK.formatted("replace"))).ok();
    patiently()
        .until(
            () ->
                texts(api.all("runs?state=running"), "id").stream()
                    .anyMatch(
                        id -> api.get("runs/" + id + "/logs").text().contains("interrupted")));
    int cancelled = api.all("runs?state=cancelled").size();
    patiently().until(() -> api.all("runs?state=cancelled").size() >= cancelled + 2);
    api.post("jobs/slow/triggers/tick/pause").ok();

    assertThat(texts(api.all("runs?state=running"), "id"))
        .singleElement()
        .satisfies(
            id ->
                assertThat(api.get("runs/" + id).ok().get("cancelRequested").asBoolean()).isTrue());
    JsonNode last = api.all("runs").get(0);
    assertThat(texts(api.all("runs?state=queued"), "id")).containsExactly(last.get("id").asText());
    ProbeJob.open(gate);
    api.awaitState(last.get("id").asText(), "succeeded");
  }

  @Test
  void schedulesFireWhileAllWorkersAreBusy() {
    api.put("jobs/slow", ProbeJob.definition(ProbeJob.waitingFor(gate), QUICK.formatted("allow")))
        .ok();
    patiently().until(() -> api.all("runs?state=queued").size() >= 2);
    assertThat(api.all("runs?state=running")).hasSize(WORKERS);
    assertThat(api.all("runs?state=skipped")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"jobs/tick", "jobs/tick/triggers/tick"})
  void thePausedTimeGivesNoRun(String paused) {
    String definition = ProbeJob.definition(QUICK.formatted("allow"));
    api.put("jobs/tick", definition).ok();
    patiently().until(() -> !scheduledTimes().isEmpty());
    api.post(paused + "/pause").ok();
    Instant from = databaseTime();
    JsonNode edited = api.put("jobs/tick", definition.replace("200ms", "100ms")).ok();
    assertThat(edited.at("/triggers/0/nextAt").isNull()).isTrue();
    patiently().until(() -> databaseTime().isAfter(from.plusMillis(700)));

    Instant to = databaseTime();
    api.post(paused + "/resume").ok();
    patiently().until(() -> scheduledTimes().stream().anyMatch(to::isBefore));
    assertThat(scheduledTimes()).noneMatch(time -> time.isAfter(from) && time.isBefore(to));
  }

  @Test
  void aSingleTimeFiresOnceEvenIfSavedAgain() {
    Instant at = databaseTime().plusMillis(300);
    String definition = ProbeJob.definition("\"triggers\": [{\"at\": \"" + at + "\"}]");
    api.put("jobs/once", definition).ok();
    patiently().until(() -> api.all("runs?state=succeeded").size() == 1);

    assertThat(api.put("jobs/once", definition).ok().at("/triggers/0/nextAt").isNull()).isTrue();
    api.post("jobs/once/pause").ok();
    assertThat(api.post("jobs/once/resume").ok().at("/triggers/0/nextAt").isNull()).isTrue();
    assertThat(scheduledTimes()).containsExactly(at);
  }

  @Test
  void reorderedTriggersKeepTheirTimesAndTheirPauses() {
    Instant at = databaseTime().plusMillis(300);
    String once = "{\"at\": \"" + at + "\"}";
    String hourly = "{\"every\": \"1h\"}";
    String daily = "{\"every\": \"1d\"}";
    api.put("jobs/job", ProbeJob.definition("\"triggers\": " + List.of(once, hourly, daily))).ok();
    JsonNode before = api.post("jobs/job/triggers/2/pause").ok().get("triggers");
    patiently().until(() -> api.all("runs?state=succeeded").size() == 1);

    JsonNode after =
        api.put("jobs/job", ProbeJob.definition("\"triggers\": " + List.of(hourly, daily, once)))
            .ok()
            .get("triggers");
    assertThat(texts(after, "paused")).containsExactly("true", "false", "false");
    assertThat(texts(after, "nextAt"))
        .containsExactly("null", before.at("/2/nextAt").textValue(), "null");
    assertThat(scheduledTimes()).containsExactly(at);
  }

  @Test
  void aSingleTimeThatPassesInAPauseLeavesASkippedRun() {
    Instant at = databaseTime().plusSeconds(2);
    api.put(
            "jobs/job",
            ProbeJob.definition("\"triggers\": [{\"paused\": true, \"at\": \"" + at + "\"}]"))
        .ok();
    patiently().until(() -> databaseTime().isAfter(at));
    for (String action : List.of("resume", "pause", "resume")) {
      api.post("jobs/job/triggers/1/" + action).ok();
    }
    assertThat(scheduledTimes()).containsExactly(at);
    assertThat(texts(api.all("runs?state=skipped"), "reason")).containsExactly("paused");
  }

  @Test
  void aTriggerChangesItsKindAndBack() {
    for (String timing :
        List.of("\"every\": \"200ms\"", "\"cron\": \"* * * * * ?\"", "\"every\": \"300ms\"")) {
      JsonNode job =
          api.put("jobs/shifty", ProbeJob.definition("\"triggers\": [{" + timing + "}]")).ok();
      Instant next = Instant.parse(job.at("/triggers/0/nextAt").textValue());
      patiently().until(() -> scheduledTimes().contains(next));
    }
    api.put("jobs/shifty", NOOP).ok();
    assertThat(scheduledTimes()).doesNotHaveDuplicates();
  }

  @Test
  void previewsTheTimesThatWouldFire() {
    JsonNode preview =
        api.post(
                "schedules/preview",
                """
                {"trigger": {"cron": "30 2 * * *", "zone": "Europe/Zurich"}, "after": "2027-03-27T00:00:00Z", "count": 3}
                """)
            .ok();
    assertThat(preview.get("dialect").textValue()).isEqualTo("unix");
    assertThat(preview.get("times").valueStream().map(JsonNode::textValue))
        .containsExactly("2027-03-27T01:30:00Z", "2027-03-28T01:00:00Z", "2027-03-29T00:30:00Z");
    assertThat(
            api.post("schedules/preview", "{\"trigger\": {\"every\": \"1h\", \"zone\": \"Mars\"}}")
                .refusal(400))
        .startsWith("trigger.zone");
  }

  @Test
  void aDelayCountsFromTheEndOfTheLastRun() {
    api.put("jobs/slow", ProbeJob.triggeredBy("'delay': '200ms'", ProbeJob.waitingFor(gate))).ok();
    patiently().until(() -> !api.all("runs?state=running").isEmpty());
    Instant started = databaseTime();
    patiently().until(() -> databaseTime().isAfter(started.plusMillis(500)));
    assertThat(api.get("jobs/slow").ok().at("/triggers/0/nextAt").isNull()).isTrue();

    ProbeJob.open(gate);

    List<JsonNode> runs = patiently().until(() -> api.all("runs"), all -> all.size() >= 3);
    for (int index = 1; index < runs.size(); index++) {
      assertThat(instant(runs.get(index - 1), "scheduledAt"))
          .isAfterOrEqualTo(instant(runs.get(index), "finishedAt").plusMillis(200));
    }
    assertThat(api.all("runs?state=skipped")).isEmpty();
  }

  @Test
  void itFiresFromItsStartToItsEndAndJitterLeavesTheTimesAlone() {
    Instant start = databaseTime().plusSeconds(1);
    Instant end = start.plusMillis(400);
    String trigger =
        "'every': '200ms', 'overlap': 'allow', 'jitter': '300ms', 'start': '%s', 'end': '%s'";
    String later = ProbeJob.triggeredBy(trigger.formatted(start, end.plusSeconds(3_600)));
    api.put("jobs/bounded", later).ok();
    patiently().until(() -> api.all("runs?state=succeeded").size() >= 3);

    JsonNode ended =
        api.put("jobs/bounded", ProbeJob.triggeredBy(trigger.formatted(start, end))).ok();

    assertThat(ended.at("/triggers/0/nextAt").isNull()).isTrue();
    assertThat(scheduledTimes())
        .allMatch(
            time -> !time.isBefore(start) && Duration.between(start, time).toMillis() % 200 == 0);
    assertThat(
            api.put(
                    "jobs/late",
                    ProbeJob.triggeredBy("'every': '1h', 'end': '2020-01-01T00:00:00Z'"))
                .refusal(400))
        .startsWith("triggers[0].end would never fire");
  }

  @Test
  void everyKeepsItsPhaseThroughEditsOfOtherFields() {
    api.put("calendars/always", "{\"weekend\": []}").ok();
    JsonNode first =
        api.put("jobs/job", ProbeJob.triggeredBy("'every': '1h'")).ok().at("/triggers/0/nextAt");
    Instant made = databaseTime();
    patiently().until(() -> databaseTime().getEpochSecond() > made.getEpochSecond());

    String edited =
        "'every': '1h', 'zone': 'Asia/Tokyo', 'calendar': 'always', 'end': '2100-01-01T00:00:00Z', 'jitter': '1m'";

    assertThat(api.put("jobs/job", ProbeJob.triggeredBy(edited)).ok().at("/triggers/0/nextAt"))
        .isEqualTo(first);
  }

  @Test
  void aCronOfOneSecondRunsOnceAndAnEditAfterwardsGivesNoRun() {
    OffsetDateTime time =
        databaseTime().plusSeconds(1).truncatedTo(ChronoUnit.SECONDS).atOffset(ZoneOffset.UTC);
    String cron = "'cron': '%1$tS %1$tM %1$tH %1$td %1$tm ? %%s'".formatted(time);
    api.put("jobs/once", ProbeJob.triggeredBy(cron.formatted(time.getYear()))).ok();
    patiently().until(() -> api.all("runs?state=succeeded").size() == 1);
    assertThat(api.get("jobs/once").ok().at("/triggers/0/nextAt").isNull()).isTrue();

    JsonNode edited = api.put("jobs/once", ProbeJob.triggeredBy(cron.formatted("*"))).ok();

    assertThat(instant(edited.at("/triggers/0"), "nextAt")).isAfter(time.plusDays(364).toInstant());
    assertThat(scheduledTimes()).containsExactly(time.toInstant());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'cron': '0/59 * * * * ?'       | every: 59s
      'cron': '* 30 14 * * ?'        | 60 times
      'every': '1m', 'jitter': '5m'  | jitter
      """)
  void aLikelyMistakeIsAcceptedWithAWarning(String trigger, String says) {
    String body = ("{'trigger': {" + trigger + "}}").replace('\'', '"');

    assertThat(api.post("schedules/preview", body).ok().at("/warnings/0").asText()).contains(says);
    api.put("jobs/job", ProbeJob.triggeredBy(trigger)).ok();
  }

  private Instant databaseTime() {
    ApiClient aside = api.in("clock");
    aside.put("jobs/now", NOOP).ok();
    return instant(aside.post("jobs/now/trigger").ok(), "scheduledAt");
  }

  private List<Instant> scheduledTimes() {
    return api.all("runs").stream().map(run -> instant(run, "scheduledAt")).sorted().toList();
  }
}
