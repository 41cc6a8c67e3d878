package dev.detent.queue;

import dev.detent.job.Priority;
import dev.detent.run.Claim;
import dev.detent.run.RunState;
import dev.detent.run.Runs;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;

/**
 * The last step of a visit: takes due runs for free workers, and sets aside those that may not
 * start.
 */
final class Claiming {
  private final QuartzTriggers triggers;

  Claiming(QuartzTriggers triggers) {
    this.triggers = triggers;
  }

  List<Claim> claim(Locked work, Heads heads, int workers, Member member) {
    List<Claim> claims = new ArrayList<>();
    for (Priority priority : Priority.values()) {
      int room = workers - claims.size();
      if (room > 0 && (heads.hasRunsDue(priority) || work.changes().hasQueuedRuns())) {
        List<QuartzTriggers.DueRun> due =
            triggers.dueRuns(work.handle(), priority, work.now(), room, true);
        List<Claim> taken = write(work, ClaimPlan.decide(work, due, member.runIds(), true), member);
        claims.addAll(taken);
        if (due.size() == room && taken.size() < room) {
          // More that may not start is likely to follow. Clear it in bulk, not a worker's worth at
          // a time.
          due = triggers.dueRuns(work.handle(), priority, work.now(), Visit.MOST_ROWS, false);
          write(work, ClaimPlan.decide(work, due, member.runIds(), false), member);
          break;
        }
      }
    }
    work.admission().saveBreakers();
    return claims;
  }

  private List<Claim> write(Locked work, ClaimPlan plan, Member member) {
    Handle handle = work.handle();
    triggers.delete(handle, plan.spent());
    triggers.insert(handle, plan.moved());
    Runs.start(handle, plan.claims(), member.nodeId());
    Runs.cancelQueued(handle, plan.orphans(), work.now());
    Runs.replace(handle, plan.replacements(), work.now());
    triggers.insertWithRuns(
        handle, plan.replacements().stream().map(Runs.Replacement::fallback).toList());
    plan.orphans().forEach(run -> work.changes().run(run.id(), RunState.CANCELLED));
    plan.replacements()
        .forEach(replacement -> work.changes().run(replacement.run().id(), RunState.SKIPPED));
    return plan.claims();
  }
}
