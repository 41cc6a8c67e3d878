package dev.detent.benchmark;

import static dev.detent.testing.Patience.patiently;

import dev.detent.testing.ApiClient;
import dev.detent.testing.ShardJobs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Option;

/**
 * What runs that cannot start cost those that can: one cluster is timed before they come, and with
 * them.
 */
final class Bystanders {
  private static final int BACKLOG = 20_000;
  private static final int WARM_UP_ROUNDS = 8;

  @Option(
      names = "--bystanders",
      paramLabel = "N",
      converter = Options.Count.class,
      description = "Runs that are held, or meant for a node that is full.")
  int runs = 1_000_000;

  void run(MySqlServer mysql, Options options) throws Exception {
    Drain.print(
        "%n%,d plain runs on one node, beside none and beside %,d that cannot start",
        BACKLOG, runs);
    try (Stage stage = new Stage(mysql)) {
      setUp(stage, options);
      double alone = measure(stage, WARM_UP_ROUNDS, options);
      crowd(stage);
      double beside = measure(stage, 2, options);
      Drain.print("Beside them the runs take %.2f times as long", beside / alone);
    }
  }

  private static double measure(Stage stage, int warmUps, Options options)
      throws InterruptedException {
    List<Double> seconds = new ArrayList<>();
    for (int round = 0; round < warmUps + 2 * options.rounds + 1; round++) {
      seconds.add(stage.time("plain", BACKLOG));
    }
    List<Double> warm = seconds.subList(warmUps, seconds.size());
    Drain.print(
        "  median %.2f s, from %.2f to %.2f",
        Stage.median(warm), Collections.min(warm), Collections.max(warm));
    return Stage.median(warm);
  }

  private static void setUp(Stage stage, Options options) {
    stage.addNode(options.workers, options.jvmOptions, "");
    stage.addNode(1, options.jvmOptions, "other");
    ApiClient api = stage.api();
    api.upload("parts", ShardJobs.jar()).ok();
    api.put("jobs/plain", ShardJobs.noop("'priority': 'normal'")).ok();
    api.put("jobs/held", ShardJobs.noop("'paused': true, 'maxQueued': 10000000")).ok();
    api.put(
            "jobs/foreign",
            ShardJobs.definition(
                "Part",
                "'nodes': {'require': ['other']}, 'params': {'sleep': 86400000}, 'maxQueued': 10000000"))
        .ok();
    api.awaitState(api.trigger("foreign", ""), "running");
  }

  /** Half wait for their job to be resumed, and half for the other node's one worker. */
  private void crowd(Stage stage) {
    long start = System.nanoTime();
    stage.submit("held", runs / 2);
    stage.submit("foreign", runs - runs / 2);
    patiently()
        .atMost(Duration.ofMinutes(10))
        .pollInterval(Duration.ofSeconds(1))
        .until(
            () ->
                stage.count(
                        "SELECT EXISTS (SELECT 1 FROM QRTZ_TRIGGERS WHERE SCHED_NAME = 'detent' AND TRIGGER_GROUP = 'pool:default')")
                    == 0);
    Drain.print("  They were accepted and set aside in %.0f s", (System.nanoTime() - start) / 1e9);
  }
}
