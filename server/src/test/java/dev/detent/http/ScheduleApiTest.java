package dev.detent.http;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.ApiClient;
import dev.detent.testing.ProbeJob;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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

  private Instant databaseTime() {
    ApiClient aside = api.in("clock");
    aside.put("jobs/now", NOOP).ok();
    return instant(aside.post("jobs/now/trigger").ok(), "scheduledAt");
  }

  private List<Instant> scheduledTimes() {
    return api.all("runs").stream().map(run -> instant(run, "scheduledAt")).sorted().toList();
  }
}
