package dev.detent.queue;

import dev.detent.run.Claim;
import dev.detent.run.Reason;
import dev.detent.run.RunRow;
import dev.detent.run.Runs;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What becomes of a batch of due runs.
 *
 * @param parents runs that start without a worker, since their children do the work
 * @param spent the triggers to delete
 * @param cancelled queued runs whose job was deleted, or whose parent is being cancelled
 * @param skipped per-node shards whose node has gone
 */
record ClaimPlan(
    List<Claim> claims,
    List<Claim> parents,
    List<QuartzTrigger> spent,
    Set<QuartzTrigger> added,
    List<RunRow> cancelled,
    Map<Reason, List<RunRow>> skipped,
    List<Runs.Replacement> replacements) {
  ClaimPlan() {
    this(
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new LinkedHashSet<>(),
        new ArrayList<>(),
        new EnumMap<>(Reason.class),
        new ArrayList<>());
  }
}
