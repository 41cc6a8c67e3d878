package dev.detent.execution;

import dev.detent.cluster.Lane;
import dev.detent.cluster.Layout;
import dev.detent.cluster.Load;
import dev.detent.cluster.PoolSize;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/** How many workers each pool has on this node just now. For the scheduler's thread. */
final class PoolSizes {
  private static final Duration BETWEEN_STEPS = Duration.ofSeconds(1);

  private final PoolSize usual;
  private final LongSupplier nanoTime;
  private Map<String, Integer> sizes;
  private long steppedAt;

  PoolSizes(int usual, LongSupplier nanoTime) {
    this.usual = new PoolSize(usual, usual);
    this.nanoTime = nanoTime;
    this.sizes = Map.of(Lane.DEFAULT_POOL, usual);
    this.steppedAt = nanoTime.getAsLong();
  }

  /** A new setting counts at once. Between its bounds a pool moves one step a second. */
  Map<String, Integer> follow(
      Layout layout, Map<String, Integer> busy, Predicate<String> hasRunsDue, Load load) {
    boolean stepping = nanoTime.getAsLong() - steppedAt >= BETWEEN_STEPS.toNanos();
    Map<String, Integer> next = new TreeMap<>();
    for (String pool : layout.pools()) {
      PoolSize bounds = layout.sizes().getOrDefault(pool, usual);
      int size = bounds.bound(sizes.getOrDefault(pool, 0));
      int inUse = busy.getOrDefault(pool, 0);
      next.put(
          pool,
          stepping ? bounds.next(size, inUse, inUse >= size && hasRunsDue.test(pool), load) : size);
    }
    if (stepping) {
      steppedAt = nanoTime.getAsLong();
    }
    sizes = next;
    return next;
  }
}
