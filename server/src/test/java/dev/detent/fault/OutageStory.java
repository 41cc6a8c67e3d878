package dev.detent.fault;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.detent.cluster.Nodes;
import dev.detent.testing.ApiClient;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.function.Executable;

/** The database goes away from all nodes, or fails to answer. No node is ever declared dead. */
final class OutageStory implements Story {
  /** A node that knows of the outage takes far less. A socket's timeout takes far more. */
  private static final Duration QUICK = Duration.ofSeconds(6);

  private final Testbed bed;
  private final Host a;
  private final Host b;
  private final WallClock databaseClock;

  OutageStory(Testbed bed) throws IOException {
    this.bed = bed;
    a = bed.addHost("a");
    b = bed.addHost("b");
    databaseClock = bed.mysql().useOwnClock(bed.tools());
    bed.start();
    bed.define("again");
    bed.define("never-twice", Testbed.NEVER_TWICE);
  }

  @Override
  public List<Named<Executable>> scenarios() {
    return List.of(
        named("a submission whose commit was not confirmed makes one run", this::lostSubmission),
        named("a claim whose commit was not confirmed starts its run, once", this::lostClaim),
        named("a settlement whose commit was not confirmed is written once", this::lostSettlement),
        named("everything goes on after every connection was cut", this::cut),
        named("everything goes on after the network has swallowed all", this::blackHole),
        named("everything goes on after MySQL has crashed", this::crash),
        named("a step of the database's clock kills nobody", this::clockStep));
  }

  private void lostSubmission() {
    CompletableFuture<Integer> lost = a.wire().loseCommitAnswer("INSERT INTO run\\b");

    String run = a.api().trigger("never-twice", "");

    assertThat(lost).succeedsWithin(QUICK);
    assertThat(bed.outcomesOnSuccess(run)).containsExactly("succeeded");
    assertThat(a.api().all("runs?job=never-twice")).hasSize(1);
  }

  private void lostClaim() throws IOException {
    CompletableFuture<?> lost =
        CompletableFuture.anyOf(
            a.wire().loseCommitAnswer("UPDATE node_claims"),
            b.wire().loseCommitAnswer("UPDATE node_claims"));

    String run = a.api().trigger("never-twice", "");

    assertThat(bed.outcomesOnSuccess(run)).containsExactly("succeeded");
    assertThat(lost).isCompleted();
    assertThat(bed.ledger().of(run)).hasSize(1);
    bed.hosts().forEach(host -> host.wire().disarm());
  }

  private void lostSettlement() throws IOException {
    String run = bed.holdOn(a, "never-twice");
    CompletableFuture<Integer> lost = a.wire().loseCommitAnswer("UPDATE node_claims");

    bed.letEnd(run, 1);

    assertThat(lost).succeedsWithin(Duration.ofSeconds(90));
    assertThat(bed.outcomesOnSuccess(run)).containsExactly("succeeded");
    patiently()
        .until(
            () ->
                bed.count("SELECT SUM(LENGTH(runs)) FROM node JOIN node_claims ON node_id = id")
                        == 0
                    && a.api().all("nodes").stream()
                        .allMatch(node -> node.get("busyWorkers").intValue() == 0));
    assertThat(bed.ledger().of(run)).hasSize(1);
  }

  private void cut() {
    String run = bed.holdOn(a, "never-twice");

    bed.hosts().forEach(host -> host.wire().cut());
    try {
      bed.letEnd(run, 1);
      assertRefusesQuickly(a);
    } finally {
      bed.hosts().forEach(host -> host.wire().mend());
    }

    assertGoesOn(run);
  }

  private void blackHole() {
    String run = bed.holdOn(a, "never-twice");
    ApiClient keyed = a.api().with("Idempotency-Key", "swallowed");
    // One request is caught half way, and the later ones must not queue behind it.
    CompletableFuture<Integer> caught =
        a.wire()
            .beforeAnswerTo(
                "INSERT INTO idempotency_key",
                () -> bed.hosts().forEach(host -> host.wire().blackHole()));
    CompletableFuture<?> swallowed =
        CompletableFuture.runAsync(() -> keyed.post("jobs/again/trigger"));

    try {
      assertThat(caught).succeedsWithin(Duration.ofSeconds(90));
      bed.letEnd(run, 1);
      assertRefusesQuickly(a);
    } finally {
      bed.hosts().forEach(host -> host.wire().mend());
    }

    swallowed.join();
    assertGoesOn(run);
  }

  private void crash() throws IOException {
    bed.awaitReady();
    String finished = bed.holdOn(a, "never-twice");
    String outlasting = bed.holdOn(b, "again");

    bed.mysql().crash();
    b.wire().cut();
    bed.letEnd(finished, 1);
    assertRefusesQuickly(a);
    assertThat(bed.awaitEnd(outlasting, 1).lastWord()).isEqualTo("stopped");
    bed.mysql().start();
    // One node is back first, and finds the other silent for longer than the dead-node time.
    patiently().until(() -> a.lastCheckIn() - b.lastCheckIn() > Nodes.DEAD_AFTER.toMillis());
    b.wire().mend();

    assertGoesOn(finished);
    bed.letEnd(outlasting, 2);
    assertThat(bed.outcomesOnSuccess(outlasting)).containsExactly("node-lost", "succeeded");
    bed.assertNobodyDiesForADeadNodePeriod();
  }

  /** MySQL has gone by that clock since its crash. */
  private void clockStep() throws IOException {
    List<String> runs = List.of(bed.holdOn(a, "never-twice"), bed.holdOn(b, "never-twice"));

    databaseClock.set(Duration.ofMinutes(1));

    long afterTheStep = Instant.now().plusSeconds(64).toEpochMilli();
    patiently().until(() -> bed.earliestCheckIn() > afterTheStep);
    assertThat(bed.declaredDead()).as("Nodes declared dead").isZero();
    for (String run : runs) {
      bed.letEnd(run, 1);
      assertThat(bed.outcomesOnSuccess(run)).containsExactly("succeeded");
    }
  }

  private static void assertRefusesQuickly(Host host) {
    ApiClient api = host.api();
    patiently().until(() -> api.get("/readyz").status() == 503);
    assertThat(api.get("/healthz").status()).isEqualTo(200);
    assertRefusedQuickly("a submission", () -> api.post("jobs/again/trigger"));
    assertRefusedQuickly("a list", () -> api.get("runs"));
  }

  private static void assertRefusedQuickly(String what, Supplier<ApiClient.Answer> call) {
    long askedAt = System.nanoTime();
    ApiClient.Answer answer = call.get();
    Duration taken = Duration.ofNanos(System.nanoTime() - askedAt);
    System.out.printf("Measured: refused %s after %d ms%n", what, taken.toMillis());
    assertThat(answer.refusal(503)).contains("database");
    assertThat(answer.header("Retry-After")).containsOnlyDigits();
    assertThat(taken).as("The time to refuse " + what).isLessThan(QUICK);
  }

  private void assertGoesOn(String finishedMeanwhile) {
    long mendedAt = System.nanoTime();
    bed.awaitReady();
    System.out.printf(
        "Measured: ready again after %d ms%n", (System.nanoTime() - mendedAt) / 1_000_000);
    for (Host host : bed.hosts()) {
      // Each pool of connections comes back at its own pace.
      patiently().until(() -> host.api().post("jobs/again/trigger?wait=30s").status() == 200);
      patiently().until(() -> host.api().get("runs").status() == 200);
    }
    assertThat(bed.outcomesOnSuccess(finishedMeanwhile)).containsExactly("succeeded");
    assertThat(bed.declaredDead()).isZero();
  }
}
