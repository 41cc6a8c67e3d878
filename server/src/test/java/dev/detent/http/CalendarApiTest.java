package dev.detent.http;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.ApiClient;
import dev.detent.testing.ProbeJob;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The triggers here start in 2100, whose 1 May is a Saturday, so nothing depends on today. */
class CalendarApiTest extends NodeFixture {
  private static final String DAILY =
      "'cron': '0 9 * * *', 'start': '2100-05-01T00:00:00Z', 'calendar': 'days'";
  private static final String HOLIDAYS =
      """
      BEGIN:VCALENDAR
      BEGIN:VEVENT
      SUMMARY:劳动节假期
      DTSTART;VALUE=DATE:21000501
      DTEND;VALUE=DATE:21000508
      END:VEVENT
      BEGIN:VEVENT
      SUMMARY:上班(补劳动节)
      DTSTART;VALUE=DATE:21000508
      END:VEVENT
      END:VCALENDAR
      """;

  @Test
  void anEditMovesItsTriggersAndLeavesPausedOnesPaused() {
    assertThat(save("{'off': []}").status()).isEqualTo(201);
    List.of("on", "paused").forEach(name -> putJob(name, DAILY).ok());
    api.post("jobs/paused/pause").ok();
    assertThat(nextAt("on")).isEqualTo("2100-05-03T09:00:00Z");

    JsonNode saved = save("{'off': ['2100-05-03']}").ok();

    assertThat(texts(saved.get("changes"), "job")).containsExactly("on");
    assertThat(nextAt("on")).isEqualTo("2100-05-04T09:00:00Z");
    assertThat(nextAt("paused")).isEqualTo("null");
    assertThat(api.post("jobs/paused/resume").ok().at("/triggers/0/nextAt").asText())
        .isEqualTo("2100-05-04T09:00:00Z");
    assertThat(api.put("calendars/days", saved.toString()).ok().get("changes")).isEmpty();
  }

  @Test
  void anEditOfTheTriggerNeitherLosesNorRepeatsAMovedFiring() {
    LocalDate payday = LocalDate.now(ZoneOffset.UTC).plusDays(2);
    String cron = "'cron': '0 9 %d %d *'".formatted(payday.getDayOfMonth(), payday.getMonthValue());
    save("{'weekend': [], 'off': ['%s', '%s', '%s']}"
            .formatted(payday.minusDays(2), payday.minusDays(1), payday))
        .ok();
    putJob("pay", cron).ok();

    putJob("pay", cron + ", 'calendar': 'days', 'onDayOff': 'previous'").ok();
    assertThat(
            texts(patiently().until(() -> api.all("runs"), runs -> !runs.isEmpty()), "scheduledAt"))
        .containsExactly(payday.minusDays(3) + "T09:00:00Z");

    for (String more : List.of(", 'calendar': 'days', 'onDayOff': 'next'", "")) {
      assertThat(instant(putJob("pay", cron + more).ok().at("/triggers/0"), "nextAt"))
          .isAfter(payday.plusDays(300).atStartOfDay().toInstant(ZoneOffset.UTC));
    }
  }

  @Test
  void aRunningTriggerStopsForAQuietWindowAndGoesOnWithoutIt() {
    save("{'weekend': []}").ok();
    putJob("tick", "'every': '100ms', 'overlap': 'allow', 'calendar': 'days'").ok();
    patiently().until(() -> !api.all("runs").isEmpty());

    save("{'weekend': [], 'quiet': [{'from': '2020-01-01', 'to': '2099-12-31'}]}").ok();
    patiently().until(() -> nextAt("tick").equals("2100-01-01T00:00:00Z"));
    int before = api.all("runs").size();
    save("{'weekend': []}").ok();

    patiently().until(() -> api.all("runs").size() > before);
    assertThat(api.all("runs?state=skipped")).isEmpty();
  }

  @Test
  void theMakeUpDaysOfAHolidayFileAreWorkingDays() {
    ApiClient files = api.with("Content-Type", "text/calendar; charset=utf-8");
    save("{'quiet': [{'from': '01:00', 'to': '02:00'}]}").ok();
    putJob("job", DAILY).ok();

    JsonNode dryRun = files.put("calendars/days?dryRun=true", HOLIDAYS).ok();
    assertThat(texts(dryRun.get("days"), "read")).hasSize(8).endsWith("off", "work");
    assertThat(texts(dryRun.get("changes"), "to")).containsExactly("2100-05-08T09:00:00Z");
    assertThat(nextAt("job")).isEqualTo("2100-05-03T09:00:00Z");

    assertThat(files.put("calendars/days", HOLIDAYS).ok().get("quiet")).hasSize(1);
    assertThat(nextAt("job")).isEqualTo("2100-05-08T09:00:00Z");
    JsonNode preview = preview(DAILY).ok();
    assertThat(preview.at("/times/1").asText()).isEqualTo("2100-05-10T09:00:00Z");
    assertThat(preview.at("/warnings/0").asText()).contains("no date after 2100-05-08");

    files.put("calendars/days?weekend=fri,sat&ignore=%E5%81%87%E6%9C%9F", HOLIDAYS).ok();
    assertThat(nextAt("job")).isEqualTo("2100-05-02T09:00:00Z");
  }

  @Test
  void aCalendarThatExcludesEveryTimeIsRefused() {
    String saturdays = DAILY.replace("* * *", "* * SAT");
    save("{'off': []}").ok();

    assertThat(putJob("job", saturdays).refusal(400))
        .startsWith("triggers[0].calendar excludes every time");
    assertThat(putJob("job", saturdays + ", 'paused': true").refusal(400))
        .contains("excludes every time");
    assertThat(preview(saturdays).refusal(400)).startsWith("trigger.calendar excludes every time");
    assertThat(api.all("jobs")).isEmpty();

    putJob("job", saturdays + ", 'onDayOff': 'next'").ok();
    assertThat(save("{'quiet': [{'from': '08:00', 'to': '10:00'}]}").refusal(409))
        .contains("\"job\"");
    assertThat(api.get("calendars/days").ok().get("quiet")).isEmpty();
    assertThat(nextAt("job")).isEqualTo("2100-05-03T09:00:00Z");
  }

  @Test
  void oneInUseCannotBeDeletedNorOneThatIsMissingUsed() {
    api.in("elsewhere").put("calendars/days", "{\"off\": []}").ok();
    assertThat(putJob("job", DAILY).refusal(400))
        .startsWith("triggers[0].calendar takes the name of a calendar");
    save("{'off': []}").ok();
    List.of("edited", "deleted").forEach(name -> putJob(name, DAILY).ok());

    assertThat(api.delete("calendars/days").refusal(409)).contains("\"deleted\", \"edited\"");
    api.put("jobs/edited", NOOP).ok();
    api.delete("jobs/deleted").ok();

    assertThat(api.delete("calendars/days").status()).isEqualTo(204);
    assertThat(api.get("calendars/days").status()).isEqualTo(404);
    assertThat(api.all("calendars")).isEmpty();
  }

  @Test
  void aProblemIsShownBeforeItRunsOut() {
    String soon = "'off': ['" + LocalDate.now(ZoneOffset.UTC).plusDays(20) + "']";

    assertThat(save("{" + soon + "}").ok().get("warnings")).hasSize(1);
    assertThat(texts(problems("ending-calendar"), "detail"))
        .singleElement()
        .asString()
        .contains("\"days\"");

    save("{" + soon + ", 'through': '2100-12-31'}").ok();
    assertThat(problems("ending-calendar")).isEmpty();
  }

  private ApiClient.Answer save(String calendar) {
    return api.put("calendars/days", calendar.replace('\'', '"'));
  }

  private ApiClient.Answer putJob(String name, String trigger) {
    return api.put("jobs/" + name, ProbeJob.triggeredBy(trigger));
  }

  private ApiClient.Answer preview(String trigger) {
    return api.post("schedules/preview", ("{'trigger': {" + trigger + "}}").replace('\'', '"'));
  }

  private String nextAt(String job) {
    return api.get("jobs/" + job).ok().at("/triggers/0/nextAt").asText();
  }
}
