package dev.detent.engine;

import dev.detent.cluster.ClusterClock;
import dev.detent.cluster.NodeProfile;
import dev.detent.cluster.Nodes;
import dev.detent.execution.AttemptRunner;
import dev.detent.execution.Pool;
import dev.detent.jar.Jars;
import dev.detent.job.Jobs;
import dev.detent.json.Durations;
import dev.detent.loop.Loop;
import dev.detent.problem.Problem;
import dev.detent.run.Outcome;
import dev.detent.run.RunWatcher;
import dev.detent.sql.Database;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.quartz.core.QuartzScheduler;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This node's part in the cluster, from joining to leaving. */
public final class Engine implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Engine.class);

  /** Longer than a visit waits behind a node that froze with the lock. */
  private static final Duration READY_WITHIN = Duration.ofSeconds(8);

  private static final Duration ALIVE_WITHIN = Duration.ofMinutes(1);
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(5);

  /** What the engine is built on. */
  public record Parts(
      Database database,
      ClusterClock clock,
      Nodes nodes,
      Jobs jobs,
      Jars jars,
      AttemptRunner runner,
      RunWatcher watcher,
      MeterRegistry metrics) {}

  private final Pool pool;
  private final Membership membership;
  private final Pulse pulse;
  private final VisitingJobStore store;
  private final QuartzScheduler scheduler;
  private final Submissions submissions;
  private final JobEdits jobEdits;
  private final Loop leaseWatch;

  /** Joins the cluster and starts taking work. */
  public Engine(NodeProfile profile, Parts parts) {
    Database database = parts.database;
    ClusterLock lock = new ClusterLock(database);
    QuartzTriggers triggers = new QuartzTriggers(database.dialect());
    Visit visit = new Visit(parts.jobs, triggers, parts.nodes, parts.clock);
    pool = new Pool(profile.workers());
    membership = new Membership(profile, database, parts.nodes, visit, lock, parts.clock);
    Visits visits =
        new Visits(
            database,
            visit,
            lock,
            membership,
            pool,
            new Announcer(parts.watcher, parts.metrics, pool));
    pulse = visits.pulse();
    store = new VisitingJobStore(visits, membership, pool, parts.runner);
    submissions =
        new Submissions(
            database,
            parts.jobs,
            triggers,
            () -> membership.member().runIds(),
            parts.clock,
            store::announceWork);
    jobEdits = new JobEdits(database, lock, parts.jobs, parts.jars, triggers, store::wake);
    leaseWatch = new Loop("lease", Duration.ofMillis(200), this::stopAttemptsWithoutLease).start();
    scheduler =
        QuartzAssembly.start(
            store, lock, pool, new Dispatcher(parts.runner, membership), membership.member());
  }

  public Submissions submissions() {
    return submissions;
  }

  public JobEdits jobEdits() {
    return jobEdits;
  }

  /** Whether the scheduler's thread still turns, with or without a database. */
  public boolean isAlive() {
    return pulse.turnedWithin(ALIVE_WITHIN);
  }

  /** Empty when the node is ready. */
  public Optional<String> whyNotReady() {
    if (membership.isDraining()) {
      return Optional.of("The node is draining");
    }
    boolean ready =
        pulse.isWell() && pulse.succeededWithin(READY_WITHIN) && membership.holdsLease();
    return ready
        ? Optional.empty()
        : Optional.of("The node has had no good visit to the database lately");
  }

  /**
   * Stops claiming and waits for the attempts under way. Those that outlast the limit are stopped.
   */
  public void drain(Duration limit) {
    store.stopClaiming();
    if (pool.busy() > 0) {
      log.info("Draining: waiting up to {} for {} attempts", Durations.format(limit), pool.busy());
    }
    if (!awaitIdle(limit)) {
      log.warn("Stopping {} attempts that outlasted the drain", pool.busy());
      pool.stopAll(Outcome.Kind.DRAINED);
      awaitIdle(TIME_TO_STOP);
    }
  }

  @Override
  public void close() {
    submissions.close();
    store.retire();
    scheduler.shutdown(false);
    leaseWatch.close();
    // An attempt that ignored its stop lives until the process ends. The others wait for that.
    if (pool.busy() == 0) {
      try {
        membership.leave();
      } catch (Problem e) {
        log.warn("Could not leave the cluster, which will declare this node dead: {}", e.detail());
      }
    }
  }

  private void stopAttemptsWithoutLease() {
    if (!membership.holdsLease()) {
      pool.stopAll(Outcome.Kind.NODE_LOST);
    }
  }

  private boolean awaitIdle(Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (pool.busy() > 0 && System.nanoTime() < deadline) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    }
    return pool.busy() == 0;
  }
}
