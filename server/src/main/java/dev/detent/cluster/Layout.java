package dev.detent.cluster;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/**
 * The cluster's pools, its lanes and the nodes that take work.
 *
 * @param lanes with each pool's plain one
 * @param sizes of the pools that were given one
 */
public record Layout(List<Lane> lanes, Map<String, PoolSize> sizes, List<UpNode> nodes) {
  /** An SQL expression whose value changes with the layout. */
  public static final String STAMP =
      "CONCAT((SELECT COALESCE(MAX(revision), 0) FROM layout), '/',"
          + " (SELECT CONCAT(COALESCE(SUM(id), 0), '/', COALESCE(SUM(id * id), 0)) FROM node WHERE state = 'up'))";

  public static Layout read(Handle handle) {
    Map<String, PoolSize> sizes = Pools.sizes(handle);
    Set<Lane> lanes = new LinkedHashSet<>(List.of(Lane.DEFAULT));
    sizes.keySet().forEach(pool -> lanes.add(Lane.of(pool)));
    Pools.lanes(handle).forEach(lane -> Collections.addAll(lanes, Lane.of(lane.pool()), lane));
    return new Layout(List.copyOf(lanes), sizes, Nodes.up(handle));
  }

  public List<String> pools() {
    return lanes.stream().map(Lane::pool).distinct().sorted().toList();
  }
}
