package dev.detent.engine;

import static dev.detent.testing.Patience.patiently;
import static dev.detent.testing.ShardJobs.awaitShards;
import static dev.detent.testing.ShardJobs.definition;
import static dev.detent.testing.ShardJobs.noop;
import static dev.detent.testing.ShardJobs.request;
import static dev.detent.testing.ShardJobs.shards;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.app.LocalNode;
import dev.detent.testing.ApiClient;
import dev.detent.testing.ProbeJob;
import dev.detent.testing.ShardJobs;
import dev.detent.testing.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which of three nodes runs what. */
class PlacementTest {
  @TempDir static Path folder;
  private static TestDatabase database;
  private static final List<LocalNode> NODES = new ArrayList<>();

  private ApiClient api;
  private Path gate;

  @BeforeAll
  static void startNodes() {
    database = TestDatabase.mysql();
    NODES.add(start("a", "--node-tags=eu"));
    NODES.add(start("b", "--node-tags= EU , gpu", "--node-weight=2"));
    NODES.add(start("c"));
  }

  @AfterAll
  static void stopNodes() {
    NODES.forEach(LocalNode::close);
    if (database != null) {
      database.close();
    }
  }

  @BeforeEach
  void enterNamespace() {
    String namespace = UUID.randomUUID().toString();
    api = NODES.get(0).api().in(namespace);
    api.upload("parts", ShardJobs.jar()).ok();
    gate = folder.resolve(namespace);
  }

  @AfterEach
  void resumeAll() {
    ProbeJob.open(gate);
    Stream.of("a", "b", "c").forEach(name -> call(name, "resume"));
    patiently()
        .until(() -> NODES.stream().allMatch(node -> node.api().get("/readyz").status() == 200));
    assertThat(api.all("problems"))
        .noneMatch(problem -> problem.get("kind").textValue().equals("repaired"));
  }

  @Test
  void spreadGoesByWeight() {
    api.put("jobs/job", noop("'shards': {'count': 40, 'placement': 'spread'}")).ok();

    assertThat(
            nodesOfShards().stream()
                .collect(Collectors.groupingBy(name -> name, Collectors.counting())))
        .isEqualTo(Map.of("a", 10L, "b", 20L, "c", 10L));
    assertThat(node("b").get("weight").intValue()).isEqualTo(2);
    assertThat(node("b").get("tags").toString()).isEqualTo("[\"eu\",\"gpu\"]");
  }

  @Test
  void hashedShardsStayAndOnlyThoseOfALostNodeMove() {
    api.put("jobs/job", noop("'shards': {'count': 80, 'placement': 'hash'}")).ok();
    List<String> before = nodesOfShards();
    assertThat(nodesOfShards()).isEqualTo(before).contains("a", "b", "c");

    call("c", "drain");
    List<String> without = nodesOfShards();
    call("c", "resume");

    assertThat(without).doesNotContain("c");
    IntStream.range(0, 80)
        .filter(index -> !before.get(index).equals("c"))
        .forEach(index -> assertThat(without.get(index)).isEqualTo(before.get(index)));
    assertThat(nodesOfShards()).isEqualTo(before);
  }

  @Test
  void queuedShardsLeaveANodeThatDrainsButAPerNodeShardIsSkipped() {
    api.put("jobs/blocker", definition("Part", "'shards': {'perNode': true}")).ok();
    awaitShards(api, api.trigger("blocker", request(gate, "'waiting': [2]")), "succeeded", 2);
    api.put("jobs/placed", noop("'shards': {'count': 8, 'placement': 'spread'}")).ok();
    api.put("jobs/each", noop("'shards': {'perNode': true}")).ok();
    String placed = api.trigger("placed", "");
    String each = api.trigger("each", "");
    awaitShards(api, placed, "succeeded", 6);
    awaitShards(api, each, "succeeded", 2);

    call("c", "drain");

    api.awaitState(placed, "succeeded");
    api.awaitState(each, "succeeded");
    assertThat(shards(api, each))
        .extracting(
            shard ->
                shard.at("/shard/item").textValue()
                    + " "
                    + shard.get("node").asText()
                    + " "
                    + shard.get("reason").asText())
        .containsExactly("a a null", "b b null", "c null node-draining");
  }

  @Test
  void perNodeRunsOnTheNodesThatMatch() {
    api.put("jobs/job", noop("'shards': {'perNode': true}, 'nodes': {'require': ['eu']}")).ok();

    assertThat(nodesOfShards()).containsExactly("a", "b");
  }

  @Test
  void aRunWaitsForANodeWithItsTags() {
    api.put("jobs/job", noop("'nodes': {'require': ['gpu', 'eu']}")).ok();
    assertThat(nodesOf(api.triggerMany("job", 10, "{}"))).containsOnly("b");

    api.put("jobs/job", noop("'nodes': {'require': ['arm']}")).ok();
    String id = api.trigger("job", "");
    assertThat(api.get("runs/" + id + "?wait=300ms").ok().get("reason").textValue())
        .isEqualTo("no-node");

    try (LocalNode unused = start("d", "--node-tags=arm")) {
      assertThat(nodesOf(List.of(id))).containsExactly("d");
    }
  }

  @Test
  void aRetriedPerNodeShardFindsItsNodeAfterARestart() {
    api.put(
            "jobs/job",
            definition("Part", "'shards': {'perNode': true}, 'nodes': {'require': ['edge']}"))
        .ok();
    String id;
    try (LocalNode unused = start("e", "--node-tags=edge")) {
      id = api.trigger("job", request(gate, "'failing': [0]"));
      api.awaitState(id, "failed");
    }
    ProbeJob.open(gate);

    try (LocalNode unused = start("e", "--node-tags=edge")) {
      api.post("runs/" + id + "/retry").ok();
      assertThat(api.awaitState(id, "succeeded").at("/shards/succeeded").intValue()).isEqualTo(1);
    }
  }

  @Test
  void aPreferredNodeGoesFirstAndOthersStepInWhenItIsBusyOrGone() {
    api.put("jobs/job", definition("Part", "'nodes': {'prefer': ['gpu']}")).ok();
    JsonNode first = api.awaitState(api.trigger("job", request(gate, "'waiting': [0]")), "running");
    assertThat(first.get("node").textValue().equals("b") || waited(first).toSeconds() >= 2)
        .as(first::toString)
        .isTrue();

    api.put("jobs/blocker", definition("Part", "'nodes': {'require': ['gpu']}")).ok();
    api.trigger("blocker", request(gate, "'waiting': [0]"));
    patiently().until(() -> node("b").get("busyWorkers").intValue() == 1);
    JsonNode second = api.awaitState(api.trigger("job", ""), "succeeded");
    assertThat(second.get("node").textValue()).isNotEqualTo("b");
    assertThat(waited(second)).isGreaterThanOrEqualTo(Duration.ofSeconds(2));
  }

  @Test
  void aStreamingShardHandsOverBetweenBatchesWhenItsNodeDrains() {
    api.put("jobs/job", definition("Counter", "'shards': {'count': 1}, 'onNodeLoss': 'fail'")).ok();
    String id = api.trigger("job", request(gate, ""));
    awaitShards(api, id, "running", 1);
    String shard = "runs/" + shards(api, id).get(0).get("id").textValue();
    JsonNode before =
        patiently().until(() -> api.get(shard).ok(), run -> run.hasNonNull("checkpoint"));

    call(before.get("node").textValue(), "drain");
    patiently().until(() -> api.get(shard + "/logs").text().contains("--- attempt 2 ---"));
    ProbeJob.open(gate);

    api.awaitState(id, "succeeded");
    JsonNode after = api.get(shard).ok();
    assertThat(after.findValuesAsText("outcome")).containsExactly("handed-over", "succeeded");
    assertThat(after.get("node")).isNotEqualTo(before.get("node"));
    assertThat(api.get(shard + "/logs").text().lines().filter(line -> line.startsWith("batch")))
        .containsExactlyElementsOf(
            IntStream.rangeClosed(1, after.get("checkpoint").intValue())
                .mapToObj(number -> "batch " + number)
                .toList());
  }

  @Test
  void aMutexHoldsAcrossNodesAndPools() {
    api.put("jobs/first", definition("Part", "'mutex': 'm', 'params': {'sleep': 10}")).ok();
    api.put(
            "jobs/second",
            definition(
                "Part",
                "'mutex': 'm', 'params': {'sleep': 10}, 'shards': {'count': 3}, 'pool': 'other'"))
        .ok();
    List<String> ids =
        IntStream.range(0, 12)
            .parallel()
            .mapToObj(
                turn ->
                    NODES
                        .get(turn % 3)
                        .api()
                        .in(gate.getFileName().toString())
                        .trigger(turn % 2 == 0 ? "first" : "second", ""))
            .toList();

    assertThat(
            ShardJobs.mostAtOnce(ids.stream().map(id -> api.awaitState(id, "succeeded")).toList()))
        .isEqualTo(1);
  }

  private static LocalNode start(String name, String... more) {
    String[] flags =
        Stream.concat(
                Stream.of("--node-name=" + name, "--workers=1", "--drain-timeout=80s"),
                Stream.of(more))
            .toArray(String[]::new);
    return LocalNode.start(database.address(), folder.resolve(name), flags);
  }

  private static Duration waited(JsonNode run) {
    return Duration.between(
        Instant.parse(run.get("scheduledAt").textValue()),
        Instant.parse(run.get("startedAt").textValue()));
  }

  private JsonNode node(String name) {
    return api.all("nodes").stream()
        .filter(node -> node.get("name").textValue().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private void call(String name, String action) {
    api.post("nodes/" + node(name).get("id").textValue() + "/" + action).ok();
  }

  private List<String> nodesOfShards() {
    String id = api.trigger("job", "");
    api.awaitState(id, "succeeded");
    return shards(api, id).stream().map(shard -> shard.get("node").textValue()).toList();
  }

  private List<String> nodesOf(List<String> ids) {
    return ids.stream().map(id -> api.awaitState(id, "succeeded").get("node").textValue()).toList();
  }
}
