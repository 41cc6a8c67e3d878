package dev.detent.http;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.run.RunIds;
import dev.detent.sql.Bulk;
import dev.detent.testing.ProbeJob;
import dev.detent.testing.ShardJobs;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Rows that were changed behind the node's back. No fault may need an UPDATE by hand. */
class DamageTest extends NodeFixture {
  @Test
  void runsAndSchedulesGetTheirLostTriggersBack() {
    api.put("jobs/work", NOOP).ok();
    Map<String, String> damage =
        Map.of(
            "deleted", "DELETE FROM QRTZ_TRIGGERS",
            "misfiled", "UPDATE QRTZ_TRIGGERS SET TRIGGER_GROUP = 'nonsense'",
            "misranked", "UPDATE QRTZ_TRIGGERS SET PRIORITY = 99",
            "mistimed", "UPDATE QRTZ_TRIGGERS SET NEXT_FIRE_TIME = 99999999999999");
    occupyAllWorkers();
    List<String> runs = new ArrayList<>();
    damage.forEach(
        (name, statement) -> {
          String id = api.trigger("work", "");
          runs.add(id);
          assertThat(
                  underLock(statement + " WHERE TRIGGER_NAME = " + RunIds.parse(id).orElseThrow()))
              .isEqualTo(1);
        });
    api.put(
            "jobs/tick",
            ProbeJob.definition("\"triggers\": [{\"every\": \"200ms\", \"overlap\": \"allow\"}]"))
        .ok();
    api.put(
            "jobs/aimless",
            ProbeJob.definition("\"triggers\": [{\"name\": \"aimless\", \"every\": \"1h\"}]"))
        .ok();
    underLock("UPDATE schedule SET next_at = NULL WHERE trigger_name = 'aimless'");
    assertThat(underLock("DELETE FROM QRTZ_TRIGGERS WHERE TRIGGER_GROUP = 'schedules'"))
        .isPositive();
    int firedBefore = api.all("runs?job=tick").size();
    ProbeJob.open(gate);

    runs.forEach(id -> assertThat(api.awaitState(id, "succeeded").get("attempts")).hasSize(1));
    patiently().until(() -> api.all("runs?job=tick").size() > firedBefore + 5);
    patiently()
        .untilAsserted(
            () ->
                assertThat(texts(problems("repaired"), "job"))
                    .containsOnly("work", "tick", "aimless", "null"));
    assertThat(api.get("jobs/aimless").ok().at("/triggers/0/nextAt").isTextual()).isTrue();
    List<Instant> times =
        api.all("runs?job=tick").stream().map(run -> instant(run, "scheduledAt")).sorted().toList();
    assertThat(Duration.between(times.get(0), times.get(times.size() - 1)))
        .hasMillis(200L * (times.size() - 1));
    assertThat(api.get("/metrics").text())
        .containsPattern("detent_sweeper_repairs_total\\{kind=\"stray-trigger\"} [1-9]");
  }

  @Test
  void aRunThatNoNodeOwnsAndOneHeldWithoutCauseGoOn() {
    api.put("jobs/orphan", NOOP).ok();
    api.put("jobs/held", NOOP).ok();
    api.put("jobs/other", NOOP).ok();
    api.post("jobs/held/pause").ok();
    String held = api.trigger("held", "");
    api.awaitState(api.trigger("other", ""), "succeeded");
    String orphan = api.trigger("orphan", "{\"delay\": \"1h\"}");

    underLock("UPDATE job SET paused = FALSE WHERE name = 'held'");
    underLock(
        "UPDATE run SET running = TRUE, attempt = 1, node_id = 999, due_at = 1 WHERE id = "
            + RunIds.parse(orphan).orElseThrow());

    api.awaitState(held, "succeeded");
    assertThat(texts(api.awaitState(orphan, "succeeded").get("attempts"), "outcome"))
        .containsExactly("node-lost", "succeeded");
  }

  @Test
  void anUnreadableJobIsShownAndHoldsUpNoOtherNorDoesALostLockRow() {
    String ticking = ProbeJob.definition("\"triggers\": [{\"every\": \"1h\"}]");
    api.put("jobs/damaged", ticking).ok();
    api.put("jobs/other", NOOP).ok();
    api.put("jobs/garbled", NOOP).ok();
    api.trigger("garbled", "{\"delay\": \"1h\"}");
    String waiting = api.trigger("damaged", "{\"delay\": \"1s\"}");
    underLock(
        "UPDATE job SET definition = '{', revision = revision + 1 WHERE name IN ('damaged', 'garbled')",
        "UPDATE schedule SET next_at = anchor - 3600000 WHERE job_id IN (SELECT id FROM job WHERE name = 'damaged')",
        "UPDATE QRTZ_TRIGGERS SET NEXT_FIRE_TIME = 1 WHERE TRIGGER_GROUP = 'schedules'",
        "DELETE FROM QRTZ_LOCKS");

    api.awaitState(api.trigger("other", "{\"delay\": \"1s\"}"), "succeeded");
    assertThat(texts(problems("unreadable-job"), "job"))
        .containsExactlyInAnyOrder("damaged", "garbled");
    assertThat(api.get("jobs/damaged").ok().get("fault").textValue()).contains("cannot be read");
    assertThat(api.post("jobs/damaged/trigger").refusal(409)).contains("Save the job again");

    api.put("jobs/damaged", ticking).ok();
    api.put("jobs/garbled", NOOP).ok();
    api.awaitState(waiting, "succeeded");
    assertThat(problems("unreadable-job")).isEmpty();
  }

  @Test
  void anOutcomeThatTheDatabaseRefusesFailsOnlyItsOwnRun() {
    api.put(
            "jobs/job",
            ProbeJob.definition(ProbeJob.waitingFor(gate), "\"retry\": {\"attempts\": 3}"))
        .ok();
    underLock("ALTER TABLE run ADD CONSTRAINT no_poison CHECK (result <> '\"poison\"')");
    try {
      String poisoned = api.trigger("job", "{\"params\": {\"result\": \"poison\"}}");
      List<String> others = api.triggerMany("job", 20, "{}");
      ProbeJob.open(gate);
      others.forEach(id -> assertThat(api.awaitState(id, "succeeded").get("attempts")).hasSize(1));
      assertThat(texts(api.awaitState(poisoned, "failed").get("attempts"), "error"))
          .singleElement()
          .asString()
          .contains("could not be stored");
    } finally {
      underLock("ALTER TABLE run DROP CONSTRAINT no_poison");
    }
  }

  @Test
  void anOutcomeForAnEarlierAttemptIsIgnored() {
    api.put("jobs/job", ProbeJob.definition(ProbeJob.waitingFor(gate))).ok();
    String id = api.trigger("job", "");
    api.awaitState(id, "running");
    underLock("UPDATE run SET attempt = 2 WHERE id = " + RunIds.parse(id).orElseThrow());
    ProbeJob.open(gate);

    JsonNode attempts = api.awaitState(id, "succeeded").get("attempts");
    assertThat(texts(attempts, "number")).containsExactly("2", "3");
    assertThat(texts(attempts, "outcome")).containsExactly("node-lost", "succeeded");
  }

  @Test
  void aParentGetsItsLostTurnBackAndEndsWithoutShardsThatWereDeleted() {
    api.put(
            "jobs/job",
            ProbeJob.definition(
                ProbeJob.waitingFor(gate), ShardJobs.json("'shards': {'count': 8}")))
        .ok();
    String id = api.trigger("job", "");
    ShardJobs.awaitShards(api, id, "running", WORKERS);
    long parent = RunIds.parse(id).orElseThrow();

    assertThat(
            underLock(
                "DELETE FROM run WHERE shard_index = 7 AND parent_id = " + parent,
                "DELETE FROM QRTZ_TRIGGERS WHERE TRIGGER_NAME = " + parent))
        .isEqualTo(1);
    ProbeJob.open(gate);

    assertThat(api.awaitState(id, "failed").at("/attempts/0/error").textValue())
        .contains("7 succeeded", "1 were cancelled");
    patiently().untilAsserted(() -> assertThat(texts(problems("repaired"), "job")).contains("job"));
  }

  /** Returns how many rows the last statement changed. */
  private static int underLock(String... statements) {
    return database
        .jdbi()
        .inTransaction(
            handle -> {
              handle
                  .select("SELECT LOCK_NAME FROM QRTZ_LOCKS FOR UPDATE")
                  .mapTo(String.class)
                  .list();
              return Arrays.stream(statements)
                  .map(sql -> Bulk.execute(handle, sql))
                  .reduce(0, (earlier, last) -> last);
            });
  }
}
