package dev.detent.fault;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.cluster.Nodes;
import dev.detent.testing.ShardJobs;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.function.Executable;

/** One of two nodes goes wrong. */
final class FailoverStory implements Story {
  private static final Duration SKEW = Duration.ofSeconds(60);

  private final Testbed bed;
  private final Host a;
  private final Host b;

  FailoverStory(Testbed bed) throws IOException {
    this.bed = bed;
    a = bed.addHost("a").withOwnClock(bed.tools(), SKEW).with("DETENT_NODE_WEIGHT", "3");
    b = bed.addHost("b");
    bed.start();
    bed.define("again");
    bed.define("eight", ShardJobs.json("'shards': {'count': 8, 'placement': 'spread'}"));
    bed.define("each-node", ShardJobs.json("'shards': {'perNode': true}"));
    bed.define("never-twice", Testbed.NEVER_TWICE);
    bed.define("every-second", Testbed.EVERY_SECOND);
  }

  @Override
  public List<Named<Executable>> scenarios() {
    return List.of(
        named("a clock that is a minute fast does no harm, and is shown", () -> skewed(SKEW)),
        named("nor does one that steps to a minute slow", () -> skewed(SKEW.negated())),
        named("the others go on while a node is frozen with the lock", this::frozenWithLock),
        named("a thawed node stops its attempt, and joins again", this::frozenUntilDead),
        named("a node that is cut off stops before another starts", this::cutOff),
        named("a node that joins again judges nobody at once", this::rejoinsFirst),
        named("a killed node's runs and shards start elsewhere", this::killed));
  }

  private void skewed(Duration offset) throws IOException {
    a.setClock(offset);
    Instant askedAt = Instant.now();
    long askedAtNanos = System.nanoTime();
    String delayed = a.api().trigger("again", "{\"delay\": \"3s\"}");

    bed.assertNobodyDiesForADeadNodePeriod();

    assertThat(Duration.ofNanos(bed.awaitStart(delayed, 1).startedAt() - askedAtNanos))
        .isBetween(Duration.ofSeconds(2), SKEW.dividedBy(2));
    List<JsonNode> fired = a.api().all("runs?job=every-second");
    assertThat(Instant.parse(fired.get(0).get("scheduledAt").textValue()))
        .isBetween(askedAt, Instant.now());
    patiently()
        .untilAsserted(
            () ->
                assertThat(b.api().get("problems").ok().findValuesAsText("kind"))
                    .contains("clock-skew"));
  }

  private void frozenWithLock() throws Exception {
    a.freezeWithLock().get(90, TimeUnit.SECONDS);
    long frozenAt = System.nanoTime();
    try {
      String run = b.api().trigger("again", "");

      assertThat(measure("went on without the lock's holder", frozenAt, bed.awaitStart(run, 1)))
          .isLessThan(Duration.ofSeconds(15));
    } finally {
      a.thaw();
    }
    bed.awaitReady();
  }

  private void frozenUntilDead() {
    String run = bed.holdOn(a, "again");

    a.freeze();
    Ledger.Entry second = bed.awaitStart(run, 2);
    a.thaw();

    assertThat(second.pid()).isEqualTo(b.process().pid());
    assertThat(bed.awaitEnd(run, 1).lastWord()).isEqualTo("stopped");
    awaitRejoined(a);
    assertEndsWithSecondAttempt(run);
  }

  private void cutOff() {
    String stopped = bed.holdOn(b, "again");
    String doneInTheDark = bed.holdOn(b, "again");
    String neverTwice = bed.holdOn(b, "never-twice");

    b.wire().blackHole();
    bed.letEnd(doneInTheDark, 1);
    Ledger.Entry second = bed.awaitStart(stopped, 2);
    bed.awaitStart(doneInTheDark, 2);
    b.wire().mend();

    Ledger.Entry first = bed.awaitEnd(stopped, 1);
    assertThat(first.lastWord()).isEqualTo("stopped");
    assertThat(measure("started again, counted from the stop", first.endedAt(), second))
        .isPositive();
    assertThat(bed.awaitEnd(doneInTheDark, 1).lastWord()).isEqualTo("succeeded");
    awaitRejoined(b);
    assertEndsWithSecondAttempt(stopped);
    assertEndsWithSecondAttempt(doneInTheDark);
    JsonNode failed = a.api().awaitState(neverTwice, "failed");
    assertThat(failed.get("reason").textValue()).isEqualTo("node-lost");
    assertThat(failed.get("attempts")).hasSize(1);
  }

  /** To b it looks like an outage of the database, from which a is merely back sooner. */
  private void rejoinsFirst() {
    a.wire().cut();
    a.awaitDeclaredDead();
    long deadBefore = bed.declaredDead();
    b.wire().cut();
    try {
      long silentFrom = b.lastCheckIn() + Nodes.DEAD_AFTER.toMillis();
      patiently().until(() -> System.currentTimeMillis() > silentFrom - 1_000);
      a.wire().mend();
      patiently().until(() -> a.lastCheckIn() > silentFrom + 2_000);
    } finally {
      b.wire().mend();
    }

    bed.awaitReady();
    assertThat(bed.declaredDead()).as("Nodes declared dead").isEqualTo(deadBefore);
  }

  private void killed() {
    String run = bed.holdOn(b, "again");

    String eight = bed.hold(a, "eight");
    String eachNode = bed.hold(a, "each-node");
    ShardJobs.awaitShards(a.api(), eight, "running", 8);
    ShardJobs.awaitShards(a.api(), eachNode, "running", 2);
    long killedAt = System.nanoTime();
    b.kill();

    assertThat(measure("took over from a killed node", killedAt, bed.awaitStart(run, 2)))
        .isLessThan(Duration.ofSeconds(30));
    assertEndsWithSecondAttempt(run);
    bed.letEnd(eight, 1);
    bed.letEnd(eight, 2);
    bed.letEnd(eachNode, 1);
    assertThat(bed.outcomesOnSuccess(eight)).containsExactly("succeeded");
    assertThat(ShardJobs.shards(a.api(), eight))
        .extracting(shard -> bed.outcomesOnSuccess(shard.get("id").textValue()).size())
        .containsExactlyInAnyOrder(1, 1, 1, 1, 1, 1, 2, 2);
    a.api().awaitState(eachNode, "succeeded");
    assertThat(ShardJobs.shards(a.api(), eachNode))
        .extracting(shard -> shard.get("node").textValue() + " " + shard.get("reason").asText())
        .containsExactlyInAnyOrder("a null", "b node-lost");
    patiently()
        .untilAsserted(
            () ->
                assertThat(a.api().get("problems").ok().findValuesAsText("kind"))
                    .contains("dead-node"));
  }

  private void assertEndsWithSecondAttempt(String run) {
    assertThat(bed.api().get("runs/" + run).ok().get("state").textValue()).isEqualTo("running");
    bed.letEnd(run, 2);
    assertThat(bed.outcomesOnSuccess(run)).containsExactly("node-lost", "succeeded");
    assertThat(bed.api().get("runs/" + run).ok().get("result").intValue()).isEqualTo(2);
  }

  private static void awaitRejoined(Host host) {
    patiently().untilAsserted(() -> assertThat(host.states()).endsWith("down", "up"));
    host.awaitReady();
  }

  private static Duration measure(String what, long since, Ledger.Entry start) {
    Duration taken = Duration.ofNanos(start.startedAt() - since);
    System.out.printf("Measured: %s after %d ms%n", what, taken.toMillis());
    return taken;
  }
}
