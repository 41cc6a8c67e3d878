package dev.detent.queue;

import static java.util.Objects.requireNonNull;

import dev.detent.job.Breaker;
import dev.detent.job.FailureHandling;
import dev.detent.job.Job;
import dev.detent.run.Admission;
import dev.detent.run.NodeClaims;
import dev.detent.run.Outcome;
import dev.detent.run.RunIds;
import dev.detent.run.RunRow;
import dev.detent.run.RunRows;
import dev.detent.run.RunState;
import dev.detent.run.Runs;
import dev.detent.run.Settlement;
import dev.detent.run.StuckAttempt;
import dev.detent.sql.SqlFailures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The first step of a visit: writes outcomes, with all that follows from them. */
public final class Settling {
  private static final Logger log = LoggerFactory.getLogger(Settling.class);

  private final QuartzTriggers triggers;
  private final Releasing releasing;

  public Settling(QuartzTriggers triggers, Releasing releasing) {
    this.triggers = triggers;
    this.releasing = releasing;
  }

  void settle(Locked work, List<Outcome> outcomes) {
    followUp(work, write(work, outcomes));
  }

  /** After a visit failed: one at a time, so that an outcome at fault holds up no other. */
  void settleSingly(Locked work, List<Outcome> outcomes) {
    List<Outcome> written = new ArrayList<>();
    for (Outcome outcome : outcomes) {
      work.handle().execute("SAVEPOINT outcome");
      try {
        written.addAll(write(work, List.of(outcome)));
      } catch (Runs.StaleWrite e) {
        log.warn("Ignored a late outcome of run {}", RunIds.format(outcome.runId()));
      } catch (RuntimeException e) {
        if (SqlFailures.isOutage(e)) {
          throw e;
        }
        work.handle().execute("ROLLBACK TO SAVEPOINT outcome");
        written.addAll(write(work, List.of(outcome.unstorable(e))));
        log.error("The outcome of run {} cannot be stored", RunIds.format(outcome.runId()), e);
      }
    }
    followUp(work, written);
  }

  /** The one way back from a node that is gone. Returns how many attempts it had. */
  int takeOver(Locked work, long nodeId, Outcome.Kind cause) {
    Handle handle = work.handle();
    List<RunRow> runs =
        RunRows.byIds(handle, NodeClaims.close(handle, nodeId)).stream()
            .filter(run -> run.nodeId() == nodeId)
            .toList();
    settleWithoutNode(work, runs, cause);
    triggers.take(handle, QuartzTrigger.stopsLane(nodeId), Integer.MAX_VALUE);
    StuckAttempt.report(handle, nodeId, List.of());
    return runs.size();
  }

  public void settleWithoutNode(Locked work, List<RunRow> runs, Outcome.Kind cause) {
    settle(
        work,
        runs.stream().map(run -> Outcome.bare(run.latestAttempt(), cause, work.now())).toList());
  }

  /** Successes, the usual case, are written unread: the fence in the statement guards them. */
  private List<Outcome> write(Locked work, List<Outcome> outcomes) {
    work.admission().load(outcomes.stream().map(Outcome::jobId).toList());
    List<Outcome> written = new ArrayList<>();
    Map<Long, Outcome> setbacks = new HashMap<>();
    for (Outcome outcome : outcomes) {
      if (outcome.kind() == Outcome.Kind.SUCCEEDED) {
        written.add(outcome);
      } else {
        setbacks.put(outcome.runId(), outcome);
      }
    }
    Runs.succeed(work.handle(), written);
    List<Settlement> settlements = decide(work, setbacks);
    Runs.settle(work.handle(), settlements);
    triggers.insert(
        work.handle(),
        settlements.stream()
            .filter(settled -> !settled.state().isFinished())
            .map(
                settled ->
                    QuartzTrigger.ofRun(
                        settled.run().id(), settled.run().priority(), settled.dueAt()))
            .toList());
    written.forEach(success -> work.changes().run(success.runId(), RunState.SUCCEEDED));
    for (Settlement settled : settlements) {
      work.changes().run(settled.run().id(), settled.state());
      written.add(settled.outcome());
    }
    return written;
  }

  private static List<Settlement> decide(Locked work, Map<Long, Outcome> setbacks) {
    List<Settlement> settlements = new ArrayList<>();
    for (RunRow run : RunRows.byIds(work.handle(), setbacks.keySet())) {
      Outcome outcome = requireNonNull(setbacks.get(run.id()));
      if (run.state() == RunState.RUNNING && run.attempt() == outcome.attempt()) {
        FailureHandling job = work.admission().job(run.jobId()).flatMap(Job::failures).orElse(null);
        settlements.add(
            Settlement.decide(run, outcome, job, ThreadLocalRandom.current().nextDouble()));
      }
    }
    return settlements;
  }

  /**
   * Frees the attempts' slots, moves their jobs' breakers, and lets through what was held for
   * either.
   */
  private void followUp(Locked work, List<Outcome> written) {
    Admission admission = work.admission();
    written.stream()
        .sorted(Comparator.comparingLong(Outcome::finishedAt))
        .forEachOrdered(admission::ended);
    Set<Long> affectedJobs = new HashSet<>();
    for (Outcome outcome : written) {
      admission
          .job(outcome.jobId())
          // A job that was deleted and made again waits for its former runs.
          .or(() -> RunRows.jobName(work.handle(), outcome.runId()).flatMap(admission::job))
          .filter(Job::limitsConcurrency)
          .ifPresent(job -> affectedJobs.add(job.id()));
    }
    for (Breaker breaker : admission.saveBreakers()) {
      if (breaker.openUntil() > work.now()) {
        triggers.insert(
            work.handle(), List.of(QuartzTrigger.release(breaker.jobId(), breaker.openUntil())));
      }
      affectedJobs.add(breaker.jobId());
    }
    affectedJobs.forEach(jobId -> releasing.release(work, jobId));
  }
}
