package dev.detent.sweep;

import dev.detent.health.Repair;
import dev.detent.job.Priority;
import dev.detent.queue.Editor;
import dev.detent.queue.Locked;
import dev.detent.queue.QuartzTrigger;
import dev.detent.queue.QuartzTriggers;
import dev.detent.queue.Releasing;
import dev.detent.queue.Visit;
import dev.detent.run.Admission;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The retry sweeper's look at the lanes: it removes triggers that no visit would ever read, and
 * lets through held runs that nothing holds any more.
 */
final class LaneSweep {
  private static final int LANES_PER_PASS = 100;
  private static final Pattern NUMBERED_LANE =
      Pattern.compile("(" + QuartzTrigger.HELD + "|" + QuartzTrigger.STOPS + ")([1-9]\\d{0,17})");

  private final Editor editor;
  private final QuartzTriggers triggers;
  private final Releasing releasing;
  private @Nullable String after;

  LaneSweep(Editor editor, QuartzTriggers triggers) {
    this.editor = editor;
    this.triggers = triggers;
    this.releasing = new Releasing(triggers);
  }

  List<Repair> next() {
    List<Repair> repairs = new ArrayList<>();
    for (int lanes = 0; lanes < LANES_PER_PASS; lanes++) {
      String lane = editor.read(handle -> triggers.laneAfter(handle, after)).orElse(null);
      after = lane;
      if (lane == null) {
        break;
      }
      Matcher numbered = NUMBERED_LANE.matcher(lane);
      boolean held = numbered.matches() && numbered.group(1).equals(QuartzTrigger.HELD);
      removeStrays(lane, ranks(lane, held, numbered.matches())).ifPresent(repairs::add);
      if (held) {
        releaseIfForgotten(Long.parseLong(numbered.group(2))).ifPresent(repairs::add);
      }
    }
    return repairs;
  }

  /** How many priorities the lane has: none if there is no such lane. */
  private static int ranks(String lane, boolean held, boolean numbered) {
    if (held || lane.equals(QuartzTrigger.POOL)) {
      return Priority.values().length;
    }
    return (numbered || lane.equals(QuartzTrigger.SCHEDULES) || lane.equals(QuartzTrigger.RELEASES))
        ? 1
        : 0;
  }

  /** What such a trigger stood for gets a new one from the other sweeps. */
  private Optional<Repair> removeStrays(String lane, int ranks) {
    List<QuartzTrigger> strays =
        editor.read(handle -> triggers.outsideRanks(handle, lane, ranks, Visit.MOST_ROWS));
    if (strays.isEmpty()) {
      return Optional.empty();
    }
    editor.run(work -> triggers.delete(work.handle(), strays));
    return Optional.of(new Repair(Repair.Kind.STRAY_TRIGGER, 0, strays.size()));
  }

  private Optional<Repair> releaseIfForgotten(long jobId) {
    if (!editor.peek(work -> isForgotten(work, jobId))) {
      return Optional.empty();
    }
    int moved = editor.call(work -> isForgotten(work, jobId) ? releasing.release(work, jobId) : 0);
    return moved == 0
        ? Optional.empty()
        : Optional.of(new Repair(Repair.Kind.RUN_HELD_WITHOUT_CAUSE, jobId, moved));
  }

  private boolean isForgotten(Locked work, long jobId) {
    Optional<Admission.Verdict> verdict =
        work.admission().job(jobId).map(work.admission()::verdict);
    if (verdict.isPresent() && verdict.get().room() == 0) {
      return false;
    }
    if (!triggers.due(work.handle(), QuartzTrigger.RELEASES, work.now(), 1).isEmpty()) {
      return false;
    }
    // A limited job's room may be meant for runs that were let through, and now wait for a worker.
    return verdict.isEmpty()
        || verdict.get().isUnlimited()
        || !triggers.mayHaveDueRun(work.handle(), jobId, work.now());
  }
}
