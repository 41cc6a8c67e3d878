package dev.detent.health;

import dev.detent.job.Job;
import dev.detent.job.Jobs;
import dev.detent.json.Durations;
import dev.detent.json.Words;
import dev.detent.problem.Wording;
import dev.detent.run.RunIds;
import dev.detent.sql.Bulk;
import dev.detent.sql.Database;
import dev.detent.sql.RowReader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Works out what needs a person from the present state. It reads no history. */
public final class Findings {
  private static final Duration OVERDUE_AFTER = Duration.ofSeconds(15);
  private static final Duration SKEW_ALLOWED = Duration.ofSeconds(5);
  private static final Duration DEAD_NODE_SHOWN_FOR = Duration.ofHours(1);
  private static final int MOST_OF_A_KIND = 100;

  private final Database database;
  private final Jobs jobs;

  public Findings(Database database, Jobs jobs) {
    this.database = database;
    this.jobs = jobs;
  }

  /** Those of one namespace and those of the cluster, the gravest kinds first. */
  public List<Finding> list(String namespace) {
    return database.read(
        handle -> {
          long now = database.now(handle);
          return Stream.of(
                  runsWithNoNode(handle, namespace, now),
                  overdueSchedules(handle, namespace, now),
                  stuckAttempts(handle, namespace),
                  openBreakers(handle, namespace),
                  deadNodes(handle, now),
                  skewedClocks(handle),
                  repairs(handle, namespace, now))
              .flatMap(List::stream)
              .toList();
        });
  }

  private static List<Finding> runsWithNoNode(Handle handle, String namespace, long now) {
    if (!select(handle, "SELECT id FROM node WHERE state = 'up'", row -> true).isEmpty()) {
      return List.of();
    }
    return select(
        handle,
        """
        SELECT /*+ INDEX(run run_by_ending) */ job_name, COUNT(*), MIN(due_at) FROM run
        WHERE ending = 'none' AND NOT running AND namespace = ? AND due_at <= ? GROUP BY job_name ORDER BY job_name
        """,
        row ->
            Finding.ofJob(
                Finding.Kind.NO_NODE,
                row.getString(1),
                row.getLong(3),
                "No node takes work, and %d of this job's runs are due. Start a node, or resume one that is draining."
                    .formatted(row.getLong(2))),
        namespace,
        now);
  }

  private List<Finding> overdueSchedules(Handle handle, String namespace, long now) {
    record Overdue(long jobId, String trigger, long since) {}
    List<Overdue> overdue =
        select(
            handle,
            """
            SELECT s.job_id, s.trigger_name, s.next_at FROM schedule s JOIN job j ON j.id = s.job_id
            WHERE s.next_at < ? AND j.namespace = ? ORDER BY s.next_at
            """,
            row -> new Overdue(row.getLong(1), row.getString(2), row.getLong(3)),
            now - OVERDUE_AFTER.toMillis(),
            namespace);
    Map<Long, Job> theirJobs = jobs.byIds(handle, overdue.stream().map(Overdue::jobId).toList());
    List<Finding> findings = new ArrayList<>();
    for (Overdue each : overdue) {
      Job job = theirJobs.get(each.jobId);
      if (job != null) {
        String late = "The trigger " + Wording.quote(each.trigger) + " has not fired. ";
        findings.add(
            job.isReadable()
                ? Finding.ofJob(
                    Finding.Kind.OVERDUE_SCHEDULE,
                    job.name().name(),
                    each.since,
                    late + "See the nodes' logs.")
                : Finding.ofJob(
                    Finding.Kind.UNREADABLE_JOB,
                    job.name().name(),
                    each.since,
                    late + job.fault()));
      }
    }
    return findings;
  }

  private static List<Finding> stuckAttempts(Handle handle, String namespace) {
    return select(
        handle,
        """
        SELECT r.job_name, r.id, (SELECT name FROM node WHERE id = s.node_id), s.note, s.since
        FROM stuck_attempt s LEFT JOIN run r ON r.id = s.run_id
        WHERE r.running AND r.attempt = s.attempt AND r.namespace = ? ORDER BY s.since
        """,
        row ->
            new Finding(
                Finding.Kind.STUCK_ATTEMPT,
                row.getString(4)
                    + ", but it does not stop. The run shows its stack. Restart the node to end it.",
                row.getString(1),
                RunIds.format(row.getLong(2)),
                row.getString(3),
                Instant.ofEpochMilli(row.getLong(5))),
        namespace);
  }

  private static List<Finding> openBreakers(Handle handle, String namespace) {
    return select(
        handle,
        """
        SELECT j.name, b.open_until FROM breaker b JOIN job j ON j.id = b.job_id
        WHERE b.open_until > 0 AND j.namespace = ? ORDER BY j.name
        """,
        row ->
            new Finding(
                Finding.Kind.OPEN_BREAKER,
                "Too many attempts failed, so its breaker is open. One run may probe from %s. Reset the breaker once the cause is mended."
                    .formatted(Instant.ofEpochMilli(row.getLong(2))),
                row.getString(1),
                null,
                null,
                null),
        namespace);
  }

  private static List<Finding> deadNodes(Handle handle, long now) {
    return select(
        handle,
        "SELECT name, id, checked_in_at FROM node WHERE state = 'down' AND NOT drained AND checked_in_at > ? ORDER BY id DESC",
        row ->
            new Finding(
                Finding.Kind.DEAD_NODE,
                "Node %d stopped checking in without draining. Its runs were treated as their onNodeLoss says."
                    .formatted(row.getLong(2)),
                null,
                null,
                row.getString(1),
                Instant.ofEpochMilli(row.getLong(3))),
        now - DEAD_NODE_SHOWN_FOR.toMillis());
  }

  private static List<Finding> skewedClocks(Handle handle) {
    return select(
        handle,
        "SELECT name, clock_skew FROM node WHERE state IN ('up', 'draining') AND ABS(clock_skew) > ? ORDER BY id",
        row ->
            new Finding(
                Finding.Kind.CLOCK_SKEW,
                "Its clock is %s %s the database's. Detent goes by the database's, but job code reads the node's."
                    .formatted(
                        Durations.format(
                            Duration.ofSeconds(Math.round(Math.abs(row.getLong(2)) / 1000.0))),
                        row.getLong(2) > 0 ? "ahead of" : "behind"),
                null,
                null,
                row.getString(1),
                null),
        SKEW_ALLOWED.toMillis());
  }

  private static List<Finding> repairs(Handle handle, String namespace, long now) {
    return select(
        handle,
        """
        SELECT j.name, p.kind, SUM(p.repairs), MIN(p.repaired_at) FROM repair p LEFT JOIN job j ON j.id = p.job_id
        WHERE p.repaired_at > ? AND (p.job_id = 0 OR j.namespace = ?) GROUP BY j.name, p.kind ORDER BY j.name, p.kind
        """,
        row ->
            Finding.ofJob(
                Finding.Kind.REPAIRED,
                row.getString(1),
                row.getLong(4),
                "The sweeper mended %s: %d. Find out what changed the database behind Detent's back."
                    .formatted(
                        Words.parse("kind", row.getString(2), Repair.Kind.class).description(),
                        row.getLong(3))),
        now - Repair.SHOWN_FOR.toMillis(),
        namespace);
  }

  private static <T> List<T> select(
      Handle handle, String sql, RowReader<T> reader, Object... arguments) {
    return Bulk.select(handle, sql + " LIMIT " + MOST_OF_A_KIND, reader, arguments);
  }
}
