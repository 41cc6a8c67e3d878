package dev.detent.http;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.ApiClient;
import dev.detent.testing.ProbeJob;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;

class ForecastApiTest extends NodeFixture {
  @Test
  void marksTheMinutesInWhichPastDurationsExceedTheWorkers() {
    api.put("jobs/heavy", ProbeJob.triggeredBy("'at': '" + Instant.now() + "'")).ok();
    patiently().until(() -> api.all("runs?state=succeeded").size() == 1);
    database
        .jdbi()
        .useHandle(
            handle ->
                handle.execute(
                    "UPDATE run SET finished_at = attempt_started_at + 90000 WHERE job_name = 'heavy'"));
    Instant start = Instant.now().plus(2, ChronoUnit.HOURS).truncatedTo(ChronoUnit.MINUTES);
    String burst =
        "'every': '10s', 'start': '%s', 'end': '%s'".formatted(start, start.plusSeconds(50));
    api.put("jobs/heavy", ProbeJob.triggeredBy(burst + ", 'overlap': 'allow'")).ok();
    api.put("jobs/new", ProbeJob.triggeredBy(burst, "\"pool\": \"reports\"")).ok();
    api.put("jobs/paused", ProbeJob.triggeredBy(burst, "\"paused\": true")).ok();

    JsonNode busy = pool(api, "default");

    assertThat(busy.get("workers").asInt()).isEqualTo(WORKERS);
    assertThat(busy.get("exceeded").asBoolean()).isTrue();
    assertThat(instant(busy.at("/minutes/0"), "at")).isEqualTo(start);
    assertThat(texts(busy.get("minutes"), "firings")).containsExactly("6", "0");
    assertThat(texts(busy.get("minutes"), "load")).containsExactly("6.0", "3.0");
    assertThat(texts(busy.get("minutes"), "exceeded")).containsExactly("true", "false");
    assertThat(texts(busy.get("triggers"), "durationMillis")).containsExactly("90000");
    assertThat(texts(pool(api, "reports").get("minutes"), "load")).containsExactly("0.0");
    assertThat(pool(api.in("elsewhere"), "default").get("triggers")).isEmpty();
    assertThat(api.get("forecast?hours=1").ok().at("/pools/0/minutes")).isEmpty();

    api.put("jobs/heavy", ProbeJob.triggeredBy(burst)).ok();
    assertThat(pool(api, "default").get("exceeded").asBoolean())
        .as("its runs cannot overlap")
        .isFalse();
    assertThat(api.get("forecast?hours=49").refusal(400)).startsWith("hours takes 1 to 48");
  }

  private static JsonNode pool(ApiClient client, String name) {
    return client
        .get("forecast")
        .ok()
        .get("pools")
        .valueStream()
        .filter(pool -> pool.get("name").asText().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
