package dev.detent.fault;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.ProbeJob;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.function.Executable;

/** Nodes die one after another: in a migration, and at the hands of a job. */
final class DeathsStory implements Story {
  private final Testbed bed;

  DeathsStory(Testbed bed) throws IOException {
    this.bed = bed;
    for (String name : List.of("a", "b", "c")) {
      bed.addHost(name).with("DETENT_DRAIN_TIMEOUT", "2s");
    }
  }

  @Override
  public List<Named<Executable>> scenarios() {
    return List.of(
        named("three nodes come up although one is killed while migrating", this::migration),
        named("a job that kills every JVM fails after its limit", this::killing));
  }

  private void migration() {
    Map<Host, CompletableFuture<Integer>> killed = new HashMap<>();
    for (Host host : bed.hosts()) {
      Runnable kill =
          () -> {
            bed.hosts().forEach(each -> each.wire().disarm());
            host.kill();
          };
      // The table is made, and Liquibase has neither noted that nor given back its lock.
      killed.put(host, host.wire().beforeAnswerTo("CREATE TABLE IF NOT EXISTS attempt\\b", kill));
    }

    bed.hosts().forEach(Host::launch);
    patiently().until(() -> killed.values().stream().anyMatch(Future::isDone));
    bed.hosts().stream().filter(host -> killed.get(host).isDone()).forEach(Host::launch);

    bed.awaitReady();
    bed.define("again");
    for (Host host : bed.hosts()) {
      assertThat(bed.outcomesOnSuccess(host.api().trigger("again", "")))
          .containsExactly("succeeded");
    }
  }

  private void killing() {
    bed.api().upload("probe", ProbeJob.jar(1)).ok();
    bed.api().put("jobs/killing", ProbeJob.definition("\"params\": {\"kill\": true}")).ok();

    // The delay lets the answer out before the node dies.
    String run = bed.api().trigger("killing", "{\"delay\": \"2s\"}");
    restartTheDeadUntil("SELECT COUNT(*) FROM run WHERE job_name = 'killing' AND ending <> 'none'");

    JsonNode failed = bed.api().awaitState(run, "failed");
    assertThat(failed.get("reason").textValue()).isEqualTo("node-lost");
    assertThat(failed.get("attempts").findValuesAsText("outcome"))
        .isEqualTo(Collections.nCopies(4, "node-lost"));
    assertThat(bed.declaredDead()).isEqualTo(4);
  }

  private void restartTheDeadUntil(String count) {
    patiently()
        .atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofMillis(500))
        .until(
            () -> {
              bed.hosts().stream().filter(host -> !host.process().isAlive()).forEach(Host::launch);
              return bed.count(count) > 0;
            });
    bed.awaitReady();
  }
}
