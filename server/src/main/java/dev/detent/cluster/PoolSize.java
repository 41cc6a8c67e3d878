package dev.detent.cluster;

import dev.detent.json.Fields;
import dev.detent.problem.Problem;
import java.util.Optional;

/** How many workers a pool has on each node. Between the two it follows its backlog. */
public record PoolSize(int min, int max) {
  public static final int MOST_WORKERS = 5_000;

  public static PoolSize read(Fields fields) {
    fields.allowOnly("size", "min", "max");
    Optional<Integer> size = fields.integer("size", 1, MOST_WORKERS);
    if (size.isPresent() == (fields.has("min") || fields.has("max"))) {
      throw Problem.invalid("A pool takes either size, or min and max");
    }
    int min =
        size.or(() -> fields.integer("min", 1, MOST_WORKERS)).orElseThrow(fields.missing("min"));
    return new PoolSize(
        min,
        size.or(() -> fields.integer("max", min, MOST_WORKERS)).orElseThrow(fields.missing("max")));
  }

  /**
   * The size for the next moment.
   *
   * @param backlog whether due runs wait for one of its workers
   */
  public int next(int size, int busy, boolean backlog, Load load) {
    int smaller = size - Math.max(1, size / 4);
    int next = size;
    if (load.isShortOfCpu()) {
      next = smaller;
    } else if (backlog) {
      next = load.hasCpuToGrow() ? size * 2 : size;
    } else if (busy <= size / 2) {
      next = smaller;
    }
    return bound(next);
  }

  public int bound(int size) {
    return Math.max(min, Math.min(size, max));
  }
}
