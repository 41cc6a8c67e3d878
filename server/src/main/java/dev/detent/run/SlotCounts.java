package dev.detent.run;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * How many runs hold each slot, during one transaction. It is counted from the nodes' claims, so
 * there is no counter that could drift and no slot that could leak.
 */
final class SlotCounts {
  private final Handle handle;

  /** What this transaction has changed. The stored claims may or may not have that yet. */
  private final Map<Long, Slots> changed = new HashMap<>();

  private @Nullable Map<Long, Slots> holders;
  private final Map<Long, Integer> counts = new HashMap<>();

  SlotCounts(Handle handle) {
    this.handle = handle;
  }

  int of(long slot) {
    if (holders == null) {
      holders = NodeClaims.all(handle);
      holders.putAll(changed);
      holders.values().forEach(slots -> count(slots, 1));
    }
    return counts.getOrDefault(slot, 0);
  }

  void set(long runId, Slots slots) {
    if (holders == null) {
      changed.put(runId, slots);
    } else {
      count(requireNonNullElse(holders.put(runId, slots), Slots.NONE), -1);
      count(slots, 1);
    }
  }

  private void count(Slots slots, int change) {
    slots.held().forEach(slot -> counts.merge(slot, change, Integer::sum));
  }
}
