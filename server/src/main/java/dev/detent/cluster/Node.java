package dev.detent.cluster;

import java.time.Instant;
import java.util.List;

/** A node as the API shows it. */
public record Node(
    String id,
    String name,
    NodeState state,
    List<String> tags,
    String address,
    String version,
    int workers,
    int busyWorkers,
    Instant startedAt,
    Instant checkedInAt) {}
