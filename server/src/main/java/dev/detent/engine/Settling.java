package dev.detent.engine;

import static java.util.Objects.requireNonNull;

import dev.detent.job.Job;
import dev.detent.job.Jobs;
import dev.detent.run.NodeClaims;
import dev.detent.run.Outcome;
import dev.detent.run.RunIds;
import dev.detent.run.RunRow;
import dev.detent.run.RunState;
import dev.detent.run.Runs;
import dev.detent.run.Settlement;
import dev.detent.sql.SqlFailures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The first step of a visit: writes outcomes, with what follows from them. */
final class Settling {
  private static final Logger log = LoggerFactory.getLogger(Settling.class);

  private final Jobs jobs;
  private final QuartzTriggers triggers;

  Settling(Jobs jobs, QuartzTriggers triggers) {
    this.jobs = jobs;
    this.triggers = triggers;
  }

  /** Successes, the usual case, are written unread: the fence in the statement guards them. */
  void settle(Handle handle, List<Outcome> outcomes, Changes changes) {
    Map<Boolean, List<Outcome>> bySuccess =
        outcomes.stream()
            .collect(
                Collectors.partitioningBy(outcome -> outcome.kind() == Outcome.Kind.SUCCEEDED));
    List<Outcome> successes = requireNonNull(bySuccess.get(true));
    Runs.succeed(handle, successes);
    settleSetbacks(handle, requireNonNull(bySuccess.get(false)), changes);
    successes.forEach(outcome -> changes.finish(outcome.runId(), RunState.SUCCEEDED));
  }

  /** After a visit failed: one at a time, so that an outcome at fault holds up no other. */
  void settleSingly(Handle handle, List<Outcome> outcomes, Changes changes) {
    for (Outcome outcome : outcomes) {
      handle.execute("SAVEPOINT outcome");
      try {
        settle(handle, List.of(outcome), changes);
      } catch (Runs.StaleWrite e) {
        log.warn("Ignored a late outcome of run {}", RunIds.format(outcome.runId()));
      } catch (RuntimeException e) {
        if (SqlFailures.isOutage(e)) {
          throw e;
        }
        handle.execute("ROLLBACK TO SAVEPOINT outcome");
        settle(handle, List.of(outcome.unstorable(e)), changes);
        log.error("The outcome of run {} cannot be stored", RunIds.format(outcome.runId()), e);
      }
    }
  }

  /** The one way back from a node that is gone. */
  int takeOver(Handle handle, long nodeId, Outcome.Kind cause, long now, Changes changes) {
    List<Outcome> outcomes =
        Runs.byIds(handle, NodeClaims.close(handle, nodeId)).stream()
            .filter(run -> run.nodeId() == nodeId)
            .map(run -> Outcome.of(run.id(), run.attempt(), cause, now))
            .toList();
    settleSetbacks(handle, outcomes, changes);
    return outcomes.size();
  }

  private void settleSetbacks(Handle handle, List<Outcome> outcomes, Changes changes) {
    Map<Long, RunRow> runs = new HashMap<>();
    Runs.byIds(handle, outcomes.stream().map(Outcome::runId).toList())
        .forEach(run -> runs.put(run.id(), run));
    Map<Long, Job> theirJobs =
        jobs.byIds(handle, runs.values().stream().map(RunRow::jobId).toList());
    List<Settlement> settlements = new ArrayList<>();
    for (Outcome outcome : outcomes) {
      RunRow run = runs.get(outcome.runId());
      if (run != null && run.state() == RunState.RUNNING && run.attempt() == outcome.attempt()) {
        Job job = theirJobs.get(run.jobId());
        settlements.add(
            Settlement.decide(run, outcome, job == null ? null : job.revision().definition()));
      }
    }
    Runs.settle(handle, settlements);
    triggers.insert(
        handle,
        settlements.stream()
            .filter(settled -> !settled.state().isFinished())
            .map(
                settled ->
                    QuartzTrigger.ofRun(
                        settled.run().id(), settled.run().priority(), settled.dueAt()))
            .toList());
    for (Settlement settled : settlements) {
      if (settled.state().isFinished()) {
        changes.finish(settled.run().id(), settled.state());
      } else {
        changes.queuedRuns();
      }
    }
  }
}
