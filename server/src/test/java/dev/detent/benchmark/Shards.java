package dev.detent.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.job.Sharding;
import dev.detent.testing.NodeProcess;
import dev.detent.testing.ShardJobs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a shard costs beside a plain run, whether very many fit a small heap, and how they use more
 * nodes.
 */
final class Shards {
  private static final int TRIVIAL = 10_000;
  private static final int SLEEPING = 600;
  private static final int SLEEP_MILLIS = 500;
  private static final int WORKERS_FOR_SLEEPING = 20;
  private static final int WARM_UP_ROUNDS = 3;

  private final MySqlServer mysql;
  private final Options options;

  Shards(MySqlServer mysql, Options options) {
    this.mysql = mysql;
    this.options = options;
  }

  void run() throws Exception {
    besidePlainRuns();
    onASmallHeap();
    onMoreNodes();
  }

  private void besidePlainRuns() throws Exception {
    Drain.print("%n%,d trivial shards and as many plain runs, on %d nodes", TRIVIAL, options.nodes);
    try (Stage stage = new Stage(mysql)) {
      IntStream.range(0, options.nodes)
          .forEach(unused -> stage.addNode(options.workers, options.jvmOptions, ""));
      stage.api().put("jobs/plain", ShardJobs.noop("'priority': 'normal'")).ok();
      stage.api().put("jobs/sharded", ShardJobs.noop("'shards': {'count': " + TRIVIAL + "}")).ok();
      List<Double> plain = new ArrayList<>();
      List<Double> sharded = new ArrayList<>();
      for (int round = -WARM_UP_ROUNDS; round < options.rounds + 2; round++) {
        double plainSeconds = stage.time("plain", TRIVIAL);
        double shardedSeconds = stage.time("sharded", 1);
        Drain.print(
            "  %-8s plain %5.2f s, sharded %5.2f s",
            round < 0 ? "warm-up" : "round " + (round + 1), plainSeconds, shardedSeconds);
        if (round >= 0) {
          plain.add(plainSeconds);
          sharded.add(shardedSeconds);
        }
      }
      Drain.print(
          "Shards take %.2f times as long as plain runs",
          Stage.median(sharded) / Stage.median(plain));
    }
  }

  private void onASmallHeap() throws Exception {
    try (Stage stage = new Stage(mysql)) {
      NodeProcess node =
          stage.addNode(options.workers, List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError"), "");
      stage.api().upload("parts", ShardJobs.jar()).ok();
      stage
          .api()
          .put(
              "jobs/sum",
              ShardJobs.definition(
                  "Sum",
                  "'shards': {'split': true}, 'params': {'items': " + Sharding.MOST_SHARDS + "}"))
          .ok();
      double seconds = stage.time("sum", 1);
      assertThat(stage.count("SELECT result FROM run WHERE parent_id = 0"))
          .isEqualTo(Sharding.MOST_SHARDS * (Sharding.MOST_SHARDS + 1L) / 2);
      assertThat(node.output()).doesNotContain("OutOfMemory");
      Drain.print(
          "%n%,d shards are split, run and reduced in %.1f s, on one cold node with a 256 MB heap",
          Sharding.MOST_SHARDS, seconds);
    }
  }

  private void onMoreNodes() throws Exception {
    Drain.print(
        "%n%d shards that sleep for %d ms, with %d workers a node",
        SLEEPING, SLEEP_MILLIS, WORKERS_FOR_SLEEPING);
    try (Stage stage = new Stage(mysql)) {
      List<Double> seconds = new ArrayList<>();
      int nodes = 0;
      for (int wanted : List.of(1, 3)) {
        for (; nodes < wanted; nodes++) {
          stage.addNode(WORKERS_FOR_SLEEPING, options.jvmOptions, "");
        }
        stage.api().upload("parts", ShardJobs.jar()).ok();
        // The first run has every node load the JAR.
        for (int shards : List.of(4 * nodes * WORKERS_FOR_SLEEPING, SLEEPING)) {
          stage
              .api()
              .put(
                  "jobs/sleep",
                  ShardJobs.definition(
                      "Part",
                      "'shards': {'count': "
                          + shards
                          + "}, 'params': {'sleep': "
                          + SLEEP_MILLIS
                          + "}"))
              .ok();
          seconds.add(stage.time("sleep", 1));
        }
        Drain.print("  on %d: %5.2f s", nodes, seconds.get(seconds.size() - 1));
      }
      Drain.print("Three nodes are %.2f times as fast as one", seconds.get(1) / seconds.get(3));
    }
  }
}
