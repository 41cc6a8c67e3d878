package dev.detent.engine;

import dev.detent.jar.Jars;
import dev.detent.job.HandlerDefinition;
import dev.detent.job.Job;
import dev.detent.job.Jobs;
import dev.detent.job.Priority;
import dev.detent.run.Claim;
import dev.detent.run.RunRow;
import dev.detent.run.RunState;
import dev.detent.run.Runs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/**
 * The last step of a visit: takes due runs for free workers, and sets aside those that may not
 * start.
 */
final class Claiming {
  private record JarName(String namespace, String name) {}

  private final Jobs jobs;
  private final QuartzTriggers triggers;

  Claiming(Jobs jobs, QuartzTriggers triggers) {
    this.jobs = jobs;
    this.triggers = triggers;
  }

  List<Claim> claim(Handle handle, Heads heads, int workers, long nodeId, Changes changes) {
    List<Claim> claims = new ArrayList<>();
    for (Priority priority : Priority.values()) {
      int room = workers - claims.size();
      if (room > 0 && (heads.hasRunsDue(priority) || changes.hasQueuedRuns())) {
        List<QuartzTriggers.DueRun> due =
            triggers.dueRuns(handle, priority, heads.now(), room, true);
        List<Claim> taken = sort(handle, due, true, heads.now(), changes);
        Runs.start(handle, taken, nodeId);
        claims.addAll(taken);
        if (due.size() == room && taken.size() < room) {
          // More that may not start is likely to follow. Clear it in bulk, not a worker's worth at
          // a time.
          due = triggers.dueRuns(handle, priority, heads.now(), Visit.MOST_ROWS, false);
          sort(handle, due, false, heads.now(), changes);
          break;
        }
      }
    }
    return claims;
  }

  /** Moves the held runs of one job back to the pool, where the claim judges them again. */
  void release(Handle handle, long now, Changes changes) {
    for (QuartzTrigger release : triggers.due(handle, QuartzTrigger.RELEASES, now, 1)) {
      List<QuartzTrigger> held =
          triggers.first(handle, QuartzTrigger.heldLane(release.id()), Visit.MOST_ROWS);
      triggers.delete(handle, held);
      triggers.insert(
          handle, held.stream().map(trigger -> trigger.inLane(QuartzTrigger.POOL)).toList());
      triggers.delete(handle, List.of(release));
      Job job = jobs.byIds(handle, List.of(release.id())).get(release.id());
      if (held.size() == Visit.MOST_ROWS && (job == null || !job.paused())) {
        // To the back, so that other jobs get their turn.
        triggers.insert(handle, List.of(QuartzTrigger.release(release.id(), now)));
      }
      changes.queuedRuns();
    }
  }

  /** Deals with every trigger whose run may not start, and claims the others or leaves them be. */
  private List<Claim> sort(
      Handle handle, List<QuartzTriggers.DueRun> due, boolean claiming, long now, Changes changes) {
    Map<Long, Job> theirJobs =
        jobs.byIds(
            handle,
            due.stream()
                .map(QuartzTriggers.DueRun::run)
                .filter(Objects::nonNull)
                .map(RunRow::jobId)
                .toList());
    Map<JarName, Integer> activeVersions = new HashMap<>();
    Set<Long> seen = new HashSet<>();
    List<Claim> claims = new ArrayList<>();
    List<QuartzTrigger> spent = new ArrayList<>();
    List<QuartzTrigger> moved = new ArrayList<>();
    List<RunRow> orphans = new ArrayList<>();
    for (QuartzTriggers.DueRun each : due) {
      RunRow run = each.run();
      if (run != null && run.state() == RunState.QUEUED && seen.add(run.id())) {
        Job job = theirJobs.get(run.jobId());
        if (job == null) {
          orphans.add(run);
        } else if (run.dueAt() > now) {
          moved.add(QuartzTrigger.of(run));
        } else if (job.paused()) {
          moved.add(QuartzTrigger.of(run).inLane(QuartzTrigger.heldLane(job.id())));
        } else if (!job.isReadable()) {
          moved.add(QuartzTrigger.of(run).postponed(now));
        } else if (claiming) {
          claims.add(new Claim(run, job, jarVersion(handle, job, activeVersions), now));
        } else {
          continue;
        }
      }
      spent.add(each.trigger());
    }
    triggers.delete(handle, spent);
    triggers.insert(handle, moved);
    Runs.cancelQueued(handle, orphans, now);
    orphans.forEach(run -> changes.finish(run.id(), RunState.CANCELLED));
    return claims;
  }

  private static int jarVersion(Handle handle, Job job, Map<JarName, Integer> activeVersions) {
    if (!(job.definition().handler() instanceof HandlerDefinition.Jar jar)) {
      return 0;
    }
    return jar.version() != null
        ? jar.version()
        : activeVersions.computeIfAbsent(
            new JarName(job.name().namespace(), jar.jar()),
            name -> Jars.activeVersion(handle, name.namespace, name.name).orElse(0));
  }
}
