package dev.detent.api;

import java.math.BigInteger;
import java.util.Optional;

/**
 * Which part of the work a run has. A run that is not sharded is shard 0 of 1, so the same code
 * serves both.
 *
 * @param index from 0
 * @param item its item as text: a string as it is, and any other value as JSON
 */
public record Shard(int index, int count, Optional<String> item) {
  /** All of the work. */
  public static final Shard WHOLE = new Shard(0, 1, Optional.empty());

  /**
   * The numbers from one up to, but not including, another.
   *
   * @param to equal to {@code from} in an empty range
   */
  public record Range(long from, long to) {}

  /** Refuses an index that is not below the count. */
  public Shard {
    if (index < 0 || index >= count) {
      throw new IllegalArgumentException("There is no shard " + index + " of " + count);
    }
  }

  /** Whether the id, modulo the count, is this shard's index. Negative ids have a shard too. */
  public boolean owns(long id) {
    return Math.floorMod(id, count) == index;
  }

  /**
   * This shard's part of the numbers from one up to, but not including, another. The parts follow
   * each other without a gap, and their sizes differ by 1 at most. Every shard must pass the same
   * bounds, so take them from the params or from a {@link Splitter}, not from a table that changes.
   */
  public Range partOf(long from, long to) {
    if (to < from) {
      throw new IllegalArgumentException("The range ends at " + to + ", before its start, " + from);
    }
    return new Range(boundary(from, to, index), boundary(from, to, index + 1));
  }

  private long boundary(long from, long to, int parts) {
    BigInteger start = BigInteger.valueOf(from);
    BigInteger length = BigInteger.valueOf(to).subtract(start);
    return start
        .add(length.multiply(BigInteger.valueOf(parts)).divide(BigInteger.valueOf(count)))
        .longValueExact();
  }
}
