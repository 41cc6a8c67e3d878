package dev.detent.engine;

import dev.detent.execution.Attempt;
import dev.detent.execution.AttemptRunner;
import dev.detent.execution.Workers;
import dev.detent.loop.FailureLog;
import dev.detent.loop.Threads;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.quartz.JobDetail;
import org.quartz.JobKey;
import org.quartz.Trigger.CompletedExecutionInstruction;
import org.quartz.impl.JobDetailImpl;
import org.quartz.impl.jdbcjobstore.JobStoreTX;
import org.quartz.impl.jdbcjobstore.SchedulerStateRecord;
import org.quartz.spi.OperableTrigger;
import org.quartz.spi.TriggerFiredBundle;
import org.quartz.spi.TriggerFiredResult;
import org.slf4j.LoggerFactory;

/**
 * Quartz's clustered store, made set-based. Acquiring is one whole {@link Visit}; firing and
 * completing touch no database, and what they have to say is written by the next visit.
 */
final class VisitingJobStore extends JobStoreTX {
  /** How often an idle node looks for work that another node has accepted. */
  static final Duration IDLE_WAIT = Duration.ofMillis(100);

  /** A node whose visits have failed for this long lets the others take its runs. */
  private static final Duration GIVE_UP_AFTER = Duration.ofSeconds(30);

  private final Visits visits;
  private final Membership membership;
  private final Workers workers;
  private final AttemptRunner runner;
  private final JobDetailImpl dispatcher = new JobDetailImpl();
  private final ScheduledExecutorService alarms =
      Executors.newSingleThreadScheduledExecutor(Threads.named("alarm"));
  private final FailureLog checkInFailures =
      new FailureLog(LoggerFactory.getLogger(Membership.class), "Checking in");
  private final Object visiting = new Object();
  private final Object checkingIn = new Object();
  private @Nullable Future<?> alarm;
  private volatile boolean retired;

  VisitingJobStore(Visits visits, Membership membership, Workers workers, AttemptRunner runner) {
    this.visits = visits;
    this.membership = membership;
    this.workers = workers;
    this.runner = runner;
    dispatcher.setKey(new JobKey("dispatcher"));
    dispatcher.setJobClass(Dispatcher.class);
  }

  /** Work that is due now was committed on this node. */
  void announceWork() {
    visits.expectWork();
    wake();
  }

  void wake() {
    signalSchedulingChangeImmediately(0);
  }

  /** Returns once no visit that could still claim a run is under way. */
  void stopClaiming() {
    synchronized (visiting) {
      membership.drain().makeFinal();
    }
  }

  boolean hasClaims() {
    if (workers.busy() > 0) {
      return true;
    }
    synchronized (visiting) {
      return visits.isInDoubt() || workers.busy() > 0;
    }
  }

  /** Quartz interrupts its threads to shut down, so they must be done with the database first. */
  void retire() {
    synchronized (visiting) {
      synchronized (checkingIn) {
        retired = true;
      }
    }
    alarms.shutdownNow();
  }

  @Override
  public List<OperableTrigger> acquireNextTriggers(
      long noLaterThan, int maxCount, long timeWindow) {
    synchronized (visiting) {
      if (retired) {
        return List.of();
      }
      Visits.Turn turn = visits.next();
      wakeAfter(turn.idleMillis());
      List<Attempt> attempts =
          turn.claims().stream()
              .map(claim -> runner.prepare(claim, membership.drain()::isOn))
              .toList();
      workers.own(attempts);
      return attempts.stream()
          .<OperableTrigger>map(ClaimedTrigger::new)
          .collect(Collectors.toCollection(ArrayList::new));
    }
  }

  @Override
  public List<TriggerFiredResult> triggersFired(List<OperableTrigger> triggers) {
    return triggers.stream()
        .map(
            trigger ->
                new TriggerFiredBundle(dispatcher, trigger, null, false, null, null, null, null))
        .map(TriggerFiredResult::new)
        .toList();
  }

  @Override
  public void triggeredJobComplete(
      OperableTrigger trigger, JobDetail job, CompletedExecutionInstruction instruction) {
    ClaimedTrigger claimed = (ClaimedTrigger) trigger;
    workers.ended(
        claimed.attempt(), claimed.outcome().orElseGet(() -> runner.abandon(claimed.attempt())));
    wake();
  }

  @Override
  public void releaseAcquiredTrigger(OperableTrigger trigger) {
    triggeredJobComplete(trigger, dispatcher, CompletedExecutionInstruction.NOOP);
  }

  @Override
  protected boolean doCheckin() {
    synchronized (checkingIn) {
      List<Long> silent = List.of();
      try {
        if (!retired && visits.pulse().succeededWithin(GIVE_UP_AFTER)) {
          silent = membership.checkIn(workers.pools());
          checkInFailures.succeeded();
        }
      } catch (RuntimeException | Error e) {
        checkInFailures.failed(e);
      }
      clusterRecover(null, silent.stream().map(VisitingJobStore::stateRecord).toList());
      lastCheckin = System.currentTimeMillis();
      return !silent.isEmpty();
    }
  }

  /** Leaves the work to the next visit, because checking in must never wait for the lock. */
  @Override
  protected void clusterRecover(@Nullable Connection unused, List<SchedulerStateRecord> failed) {
    visits.suspect(
        failed.stream().map(node -> Long.valueOf(node.getSchedulerInstanceId())).toList());
  }

  /** Quartz would move a late firing to now. {@link FiringPlan} keeps its time. */
  @Override
  protected RecoverMisfiredJobsResult doRecoverMisfires() {
    return RecoverMisfiredJobsResult.NO_OP;
  }

  private void wakeAfter(long millis) {
    if (alarm != null) {
      alarm.cancel(false);
      alarm = null;
    }
    if (millis == 0) {
      wake();
    } else if (millis < IDLE_WAIT.toMillis()) {
      alarm = alarms.schedule(this::wake, millis, TimeUnit.MILLISECONDS);
    }
  }

  private static SchedulerStateRecord stateRecord(long nodeId) {
    SchedulerStateRecord node = new SchedulerStateRecord();
    node.setSchedulerInstanceId(Long.toString(nodeId));
    return node;
  }
}
