package dev.detent.fault;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.function.Executable;

/** Nodes are told to end. None is ever declared dead. */
final class DrainingStory implements Story {
  private final Testbed bed;
  private final Host a;
  private final Host b;

  DrainingStory(Testbed bed) throws IOException {
    this.bed = bed;
    a = bed.addHost("a");
    b = bed.addHost("b");
    bed.start();
    bed.define("again");
    bed.define("never-twice", Testbed.NEVER_TWICE);
  }

  @Override
  public List<Named<Executable>> scenarios() {
    return List.of(
        named("a draining node finishes a run that outlasts the dead-node time", this::longRun),
        named("a rolling restart loses no firing, and doubles none", this::rollingRestart),
        named("past the drain limit, attempts follow onNodeLoss", this::pastTheLimit),
        named("a node that is told to end while it starts drains too", this::whileStarting));
  }

  private void longRun() {
    String run = bed.holdOn(a, "never-twice");

    a.process().signal("TERM");
    patiently().untilAsserted(() -> assertThat(a.states()).containsExactly("draining"));
    assertThat(a.api().get("/readyz").status()).isEqualTo(503);
    String acceptedMeanwhile = a.api().trigger("again", "");
    bed.assertNobodyDiesForADeadNodePeriod();
    bed.letEnd(run, 1);
    a.process().awaitExit();

    assertThat(bed.outcomesOnSuccess(run)).containsExactly("succeeded");
    assertThat(bed.awaitStart(acceptedMeanwhile, 1).pid()).isEqualTo(b.process().pid());
    assertThat(a.states()).containsExactly("down");
    a.launch().awaitReady();
  }

  private void rollingRestart() throws IOException {
    bed.define("every-second", Testbed.EVERY_SECOND);
    Instant from = Instant.now();

    for (Host host : List.of(b.with("DETENT_DRAIN_TIMEOUT", "2s"), a)) {
      host.terminate();
      host.launch().awaitReady();
    }

    Instant until = Instant.now();
    patiently().until(() -> firedFor().stream().anyMatch(until::isBefore));
    bed.api().post("jobs/every-second/triggers/1/pause").ok();
    List<Instant> times = firedFor();
    assertThat(times.get(0)).isBefore(from.plusSeconds(1));
    assertThat(times)
        .isEqualTo(IntStream.range(0, times.size()).mapToObj(times.get(0)::plusSeconds).toList());
    for (JsonNode run : bed.api().all("runs?job=every-second")) {
      String id = run.get("id").textValue();
      assertThat(bed.outcomesOnSuccess(id)).containsExactly("succeeded");
      assertThat(bed.ledger().of(id)).hasSize(1);
    }
    assertThat(bed.declaredDead()).isZero();
  }

  private void pastTheLimit() {
    String again = bed.holdOn(b, "again");
    String neverTwice = bed.holdOn(b, "never-twice");

    b.terminate();

    assertThat(bed.awaitEnd(again, 1).lastWord()).isEqualTo("stopped");
    bed.letEnd(again, 2);
    assertThat(bed.outcomesOnSuccess(again)).containsExactly("drained", "succeeded");
    JsonNode failed = a.api().awaitState(neverTwice, "failed");
    assertThat(failed.get("reason").textValue()).isEqualTo("node-lost");
    assertThat(failed.get("attempts")).hasSize(1);
    assertThat(bed.declaredDead()).isZero();
  }

  private void whileStarting() {
    // A draining node accepts the run and does not start it, so it is there for the next one.
    String last = bed.holdOn(a, "again");
    a.process().signal("TERM");
    patiently().until(() -> a.states().contains("draining"));
    String run = bed.hold(a, "never-twice");
    bed.letEnd(last, 1);
    a.process().awaitExit();

    a.launch();
    bed.awaitStart(run, 1);
    a.process().signal("TERM");

    patiently().until(() -> a.states().contains("draining") || !a.process().isAlive());
    bed.letEnd(run, 1);
    a.process().awaitExit();
    assertThat(a.states()).as("The node left in good order").containsOnly("down");
    assertThat(bed.awaitEnd(run, 1).lastWord()).isEqualTo("succeeded");
  }

  private List<Instant> firedFor() {
    return bed.api().all("runs?job=every-second").stream()
        .map(run -> Instant.parse(run.get("scheduledAt").textValue()))
        .sorted()
        .toList();
  }
}
