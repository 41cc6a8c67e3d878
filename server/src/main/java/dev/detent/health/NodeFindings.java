package dev.detent.health;

import static dev.detent.health.Findings.select;

import dev.detent.json.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** What is the matter with nodes. It concerns every namespace. */
final class NodeFindings {
  private static final Duration SKEW_ALLOWED = Duration.ofSeconds(5);
  private static final Duration DEAD_NODE_SHOWN_FOR = Duration.ofHours(1);

  private NodeFindings() {}

  static List<Finding> list(Handle handle, long now) {
    return Stream.of(faultyNodes(handle), deadNodes(handle, now), skewedClocks(handle))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Finding> faultyNodes(Handle handle) {
    return select(
        handle,
        "SELECT name, fault FROM node WHERE state IN ('up', 'draining') AND fault <> '' ORDER BY id",
        row ->
            new Finding(
                Finding.Kind.FAULTY_NODE,
                "It gives runs back unstarted. " + row.getString(2),
                null,
                null,
                row.getString(1),
                null));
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
}
