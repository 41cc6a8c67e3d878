package dev.detent.queue;

import static java.util.Objects.requireNonNull;

import dev.detent.jar.Jars;
import dev.detent.job.HandlerDefinition;
import dev.detent.job.Job;
import dev.detent.job.Params;
import dev.detent.run.Claim;
import dev.detent.run.NewRun;
import dev.detent.run.Reason;
import dev.detent.run.RunIds;
import dev.detent.run.RunRow;
import dev.detent.run.RunState;
import dev.detent.run.Runs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * What becomes of a batch of due runs.
 *
 * @param spent the triggers to delete
 * @param moved the triggers to insert in their stead
 * @param orphans runs whose job was deleted
 */
record ClaimPlan(
    List<Claim> claims,
    List<QuartzTrigger> spent,
    List<QuartzTrigger> moved,
    List<RunRow> orphans,
    List<Runs.Replacement> replacements) {

  /**
   * Without {@code starting}, it only sets aside what may not start, and leaves the rest as it is.
   */
  static ClaimPlan decide(
      Locked work, List<QuartzTriggers.DueRun> due, RunIds ids, boolean starting) {
    ClaimPlan plan =
        new ClaimPlan(
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    work.admission()
        .load(
            due.stream()
                .map(QuartzTriggers.DueRun::run)
                .filter(Objects::nonNull)
                .map(RunRow::jobId)
                .toList());
    Planner planner = new Planner(work, ids, starting, plan);
    Set<Long> seen = new HashSet<>();
    for (QuartzTriggers.DueRun each : due) {
      RunRow run = each.run();
      boolean stale = run == null || run.state() != RunState.QUEUED || !seen.add(run.id());
      if (stale || planner.place(requireNonNull(run))) {
        plan.spent.add(each.trigger());
      }
    }
    return plan;
  }

  private static final class Planner {
    private record JarName(String namespace, String name) {}

    private final Locked work;
    private final RunIds ids;
    private final boolean starting;
    private final ClaimPlan plan;
    private final Map<JarName, Integer> activeVersions = new HashMap<>();

    Planner(Locked work, RunIds ids, boolean starting, ClaimPlan plan) {
      this.work = work;
      this.ids = ids;
      this.starting = starting;
      this.plan = plan;
    }

    /** False if the run stays where it is. */
    boolean place(RunRow run) {
      Job job = work.admission().job(run.jobId()).orElse(null);
      if (job == null) {
        return plan.orphans.add(run);
      }
      if (run.dueAt() > work.now()) {
        return plan.moved.add(QuartzTrigger.of(run));
      }
      Reason obstacle = work.admission().verdict(job).obstacle();
      if (obstacle == null) {
        return starting && start(run, job);
      }
      if (obstacle == Reason.UNREADABLE_JOB) {
        // A newer node may be able to read it.
        return plan.moved.add(QuartzTrigger.of(run).postponed(work.now()));
      }
      // A fallback is never replaced in its turn, or two open breakers could pass a run to and fro.
      Optional<Job> fallback =
          (obstacle == Reason.BREAKER && !run.isFallback())
              ? work.admission().fallback(job)
              : Optional.empty();
      if (fallback.isPresent()) {
        return starting && replace(run, fallback.get());
      }
      return plan.moved.add(QuartzTrigger.held(run));
    }

    private boolean start(RunRow run, Job job) {
      work.admission().started(job, run.id());
      return plan.claims.add(new Claim(run, job, jarVersion(job), work.now()));
    }

    private boolean replace(RunRow run, Job fallback) {
      Params params = fallback.definition().params().overriddenBy(Params.ofStored(run.params()));
      NewRun instead =
          new NewRun(
              ids.next(),
              fallback,
              new NewRun.Fallback(run.id()),
              run.priority(),
              run.scheduledAt(),
              run.dueAt(),
              params);
      return plan.replacements.add(new Runs.Replacement(run, instead));
    }

    private int jarVersion(Job job) {
      if (!(job.definition().handler() instanceof HandlerDefinition.Jar jar)) {
        return 0;
      }
      return jar.version() != null
          ? jar.version()
          : activeVersions.computeIfAbsent(
              new JarName(job.name().namespace(), jar.jar()),
              name -> Jars.activeVersion(work.handle(), name.namespace, name.name).orElse(0));
    }
  }
}
