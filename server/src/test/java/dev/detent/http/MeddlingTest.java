package dev.detent.http;

import static dev.detent.testing.ShardJobs.definition;
import static dev.detent.testing.ShardJobs.request;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.ProbeJob;
import dev.detent.testing.ShardJobs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** An operator cancels, retries, pauses and edits at random while sharded runs go on. */
class MeddlingTest extends NodeFixture {
  private static final List<String> JOBS = List.of("first", "second");

  private final Random random = new Random(Long.getLong("detent.test.seed", 4));
  private final List<String> parents = new ArrayList<>();

  @Test
  void everyParentEndsAndAgreesWithItsChildrenAndCanThenBeMadeToSucceed() {
    api.upload("parts", ShardJobs.jar()).ok();
    JOBS.forEach(this::edit);

    for (int step = 0; step < Integer.getInteger("detent.test.steps", 250); step++) {
      meddle();
    }
    JOBS.forEach(job -> api.post("jobs/" + job + "/resume").ok());
    awaitAgreement();
    ProbeJob.open(gate);
    parents.forEach(id -> api.post("runs/" + id + "/retry"));
    awaitAgreement();

    assertThat(texts(api.all("runs"), "state")).containsOnly("succeeded");
    assertThat(problems("repaired")).isEmpty();
  }

  private void meddle() {
    String job = oneOf(JOBS);
    int choice = parents.isEmpty() ? 0 : random.nextInt(12);
    if (choice < 2) {
      parents.add(
          api.trigger(
              job,
              request(gate, "'items': 5, 'sleep': 5, 'failing': [" + random.nextInt(-2, 8) + "]")));
    } else if (choice < 4) {
      api.post("jobs/" + job + (random.nextInt(3) == 0 ? "/pause" : "/resume")).ok();
    } else if (choice < 5) {
      edit(job);
    } else {
      String id = oneOf(parents.subList(Math.max(0, parents.size() - 5), parents.size()));
      List<String> children =
          random.nextBoolean() ? texts(api.all("runs?parent=" + id), "id") : List.of();
      String path =
          "runs/"
              + (children.isEmpty() ? id : oneOf(children))
              + (random.nextInt(3) == 0 ? "/cancel" : "/retry");
      assertThat(api.post(path).status()).as(path).isIn(200, 202, 409);
    }
  }

  private void edit(String job) {
    boolean splits = job.equals("first");
    String fields =
        "'shards': {%s, 'parallelism': %d, 'placement': '%s', 'onFailure': '%s'}, 'pool': '%s', %s"
            .formatted(
                splits ? "'split': true" : "'count': " + random.nextInt(1, 8),
                random.nextInt(1, 5),
                oneOf(List.of("any", "hash", "spread")),
                oneOf(List.of("continue", "cancel")),
                oneOf(List.of("default", "other")),
                oneOf(
                    List.of(
                        "'mutex': 'm'",
                        "'concurrency': 2",
                        "'concurrencyPer': {'param': 'failing'}",
                        "'rate': {'starts': 5, 'per': '20ms'}")));
    api.put("jobs/" + job, definition(splits ? "Sum" : "Part", fields)).ok();
  }

  private void awaitAgreement() {
    awaitNothingUnfinished();
    for (JsonNode parent : api.all("runs")) {
      List<JsonNode> children = api.all("runs?parent=" + parent.get("id").textValue());
      assertThat(texts(children, "state")).doesNotContain("queued", "running");
      List<String> shards =
          texts(children.stream().filter(child -> child.hasNonNull("shard")).toList(), "state");
      for (String state : List.of("queued", "running", "succeeded", "failed", "cancelled")) {
        assertThat(parent.at("/shards/" + state).asInt())
            .as("%s in %s", state, parent)
            .isEqualTo(Collections.frequency(shards, state));
      }
      if (parent.get("state").textValue().equals("succeeded")) {
        assertThat(texts(children, "state")).containsOnly("succeeded");
      }
    }
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
