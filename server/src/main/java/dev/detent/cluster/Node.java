package dev.detent.cluster;

import java.time.Instant;
import java.util.List;

/**
 * A node as the API shows it.
 *
 * @param workers in all its pools
 */
public record Node(
    String id,
    String name,
    NodeState state,
    List<String> tags,
    int weight,
    String address,
    String version,
    int workers,
    int busyWorkers,
    Load load,
    List<PoolUse> pools,
    Instant startedAt,
    Instant checkedInAt) {
  /** One pool on one node. */
  public record PoolUse(String name, int workers, int busyWorkers) {}
}
