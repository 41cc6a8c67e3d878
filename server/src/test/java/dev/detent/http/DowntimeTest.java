package dev.detent.http;

import static dev.detent.http.NodeFixture.instant;
import static dev.detent.http.NodeFixture.texts;
import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.app.LocalNode;
import dev.detent.sql.Dialect;
import dev.detent.testing.ApiClient;
import dev.detent.testing.TestDatabase;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The only node is stopped, and another starts after some firings have been missed. */
class DowntimeTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Dialect.class)
  void eachTriggerDealsWithItsMissedFiringsAsItSays(Dialect dialect) {
    try (TestDatabase database = TestDatabase.create(dialect, folder)) {
      try (LocalNode first = LocalNode.start(database.address(), folder)) {
        for (String missed : List.of("once", "skip", "all")) {
          String job =
              "{'handler': {'type': 'noop'}, 'triggers': [{'every': '200ms', 'overlap': 'allow', 'missed': '%s', 'missedAfter': '1s'}]}";
          first.api().put("jobs/" + missed, job.formatted(missed).replace('\'', '"')).ok();
        }
      }
      Instant down = Instant.now();
      patiently().until(() -> Instant.now().isAfter(down.plusSeconds(2)));

      try (LocalNode second = LocalNode.start(database.address(), folder)) {
        Instant up = Instant.now();
        List<JsonNode> once = history(second.api(), "once", up);
        List<JsonNode> skip = history(second.api(), "skip", up);
        List<JsonNode> all = history(second.api(), "all", up);

        Predicate<JsonNode> ranThoughMissed =
            run ->
                run.get("state").asText().equals("succeeded")
                    && instant(run, "scheduledAt").isAfter(down)
                    && instant(run, "scheduledAt").isBefore(down.plusSeconds(1));
        assertThat(skip).noneMatch(ranThoughMissed);
        assertThat(texts(skip, "reason")).contains("missed");
        assertThat(texts(once, "reason")).contains("missed");
        assertThat(texts(all, "state")).containsOnly("succeeded");
        List<JsonNode> caughtUp = all.stream().filter(ranThoughMissed).toList();
        assertThat(caughtUp).hasSizeGreaterThan(3);
        for (int index = 1; index < caughtUp.size(); index++) {
          assertThat(instant(caughtUp.get(index), "startedAt"))
              .isAfterOrEqualTo(instant(caughtUp.get(index - 1), "finishedAt"));
        }
      }
    }
  }

  /** The job's runs, oldest first, which must stand for each of its times once. */
  private static List<JsonNode> history(ApiClient api, String job, Instant until) {
    patiently()
        .until(
            () -> instant(api.get("jobs/" + job).ok().at("/triggers/0"), "nextAt").isAfter(until));
    api.post("jobs/" + job + "/triggers/1/pause").ok();
    List<JsonNode> runs =
        patiently()
            .until(
                () -> api.all("runs?job=" + job),
                all -> all.stream().allMatch(run -> run.hasNonNull("finishedAt")))
            .stream()
            .sorted(Comparator.comparing(run -> instant(run, "scheduledAt")))
            .toList();
    Instant expected = instant(runs.get(0), "scheduledAt");
    for (JsonNode run : runs) {
      assertThat(instant(run, "scheduledAt")).isEqualTo(expected);
      expected = expected.plusMillis(200 * run.get("firings").asLong());
    }
    return runs;
  }
}
