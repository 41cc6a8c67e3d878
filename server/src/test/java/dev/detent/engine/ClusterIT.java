package dev.detent.engine;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.ApiClient;
import dev.detent.testing.NodeProcess;
import dev.detent.testing.ProbeJob;
import dev.detent.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real node processes on one MySQL. */
class ClusterIT {
  @TempDir Path folder;

  private final List<NodeProcess> nodes = new ArrayList<>();
  private TestDatabase database;

  @BeforeEach
  void createDatabase() {
    database = TestDatabase.mysql();
  }

  @AfterEach
  void stopAll() {
    nodes.forEach(NodeProcess::close);
    if (database != null) {
      database.close();
    }
  }

  @Test
  void threeNodesFireFiftyJobsOnceForEachSecond() throws IOException {
    List<NodeProcess> three = List.of(launch("a"), launch("b"), launch("c"));
    three.forEach(NodeProcess::awaitReady);
    ApiClient api = three.get(0).api();
    api.upload("probe", ProbeJob.jar(1)).ok();
    Path record = folder.resolve("record");
    String definition =
        ProbeJob.definition(
            "\"params\": {\"record\": \"" + record + "\"}",
            "\"triggers\": [{\"cron\": \"* * * * * ?\", \"overlap\": \"allow\"}]");
    IntStream.range(0, 50)
        .forEach(job -> three.get(job % 3).api().put("jobs/job-" + job, definition).ok());

    int seconds = Integer.getInteger("detent.test.seconds", 20);
    patiently()
        .atMost(Duration.ofSeconds(seconds + 60))
        .pollInterval(Duration.ofSeconds(1))
        .until(() -> api.all("runs?job=job-49").size() >= seconds);
    IntStream.range(0, 50).forEach(job -> api.post("jobs/job-" + job + "/triggers/1/pause").ok());
    patiently()
        .untilAsserted(
            () ->
                assertThat(api.all("runs"))
                    .allMatch(run -> run.get("state").textValue().equals("succeeded")));

    List<JsonNode> runs = api.all("runs");
    Map<String, List<Instant>> timesByJob = new HashMap<>();
    runs.forEach(
        run ->
            timesByJob
                .computeIfAbsent(run.get("job").textValue(), job -> new ArrayList<>())
                .add(Instant.parse(run.get("scheduledAt").textValue())));
    assertThat(timesByJob).hasSize(50);
    for (List<Instant> times : timesByJob.values()) {
      Instant first = Collections.min(times);
      assertThat(times)
          .hasSizeGreaterThanOrEqualTo(seconds)
          .containsExactlyInAnyOrderElementsOf(
              IntStream.range(0, times.size()).mapToObj(first::plusSeconds).toList());
    }
    assertThat(Files.readAllLines(record).stream().sorted())
        .isEqualTo(runs.stream().map(run -> run.get("id").textValue() + " 1").sorted().toList());
    assertThat(runs.stream().map(run -> run.get("node").textValue()).distinct())
        .hasSizeGreaterThan(1);
  }

  @Test
  void aKilledNodesRunsGoToAnother() {
    NodeProcess doomed = launch("a").awaitReady();
    Path gate = folder.resolve("gate");
    doomed.api().upload("probe", ProbeJob.jar(1)).ok();
    doomed.api().put("jobs/again", ProbeJob.definition(ProbeJob.waitingFor(gate))).ok();
    doomed
        .api()
        .put(
            "jobs/never-twice",
            ProbeJob.definition(ProbeJob.waitingFor(gate), "\"onNodeLoss\": \"fail\""))
        .ok();
    doomed.api().put("jobs/quick", ProbeJob.definition()).ok();
    String settled = doomed.api().trigger("quick", "");
    String again = doomed.api().trigger("again", "");
    String neverTwice = doomed.api().trigger("never-twice", "");
    doomed.api().awaitState(settled, "succeeded");
    doomed.api().awaitState(neverTwice, "running");
    ApiClient api = launch("b").awaitReady().api();

    doomed.kill();
    ProbeJob.open(gate);

    JsonNode attempts = api.awaitState(again, "succeeded").get("attempts");
    assertThat(attempts.findValuesAsText("node")).containsExactly("a", "b");
    assertThat(attempts.findValuesAsText("outcome")).containsExactly("node-lost", "succeeded");
    assertThat(api.awaitState(neverTwice, "failed").get("reason").textValue())
        .isEqualTo("node-lost");
    assertThat(api.get("runs/" + settled).ok().get("attempts")).hasSize(1);
    assertThat(api.get("nodes").ok().findValuesAsText("state")).containsExactly("down", "up");
  }

  private NodeProcess launch(String name) {
    NodeProcess node =
        NodeProcess.launch(
            folder.resolve(name),
            NodeProcess.QUICK_START,
            Map.of("DETENT_DB_URL", database.address().url(), "DETENT_NODE_NAME", name));
    nodes.add(node);
    return node;
  }
}
