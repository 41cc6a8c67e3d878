package dev.detent.engine;

import dev.detent.execution.Pool;
import dev.detent.execution.Stop;
import dev.detent.loop.Loop;
import dev.detent.run.RunIds;
import dev.detent.run.StuckAttempt;
import dev.detent.sql.Database;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stops the attempts that may not go on, and makes those that ignore it known. */
final class Watchdog implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Watchdog.class);

  private final Pool pool;
  private final Membership membership;
  private final Database database;
  private final InstantSource clock;
  private final Duration drainLimit;
  private final Loop stopping = new Loop("watchdog", Duration.ofMillis(100), this::stopAttempts);

  /** Apart from the other, which must keep time while the database hangs. */
  private final Loop reporting =
      new Loop("stuck-reporter", Duration.ofMillis(500), this::reportStuck);

  private Set<StuckAttempt> reported = Set.of();

  Watchdog(Pool pool, Membership membership, Engine.Parts parts, Duration drainLimit) {
    this.pool = pool;
    this.membership = membership;
    this.database = parts.database();
    this.clock = parts.clock();
    this.drainLimit = drainLimit;
    stopping.start();
    reporting.start();
  }

  @Override
  public void close() {
    stopping.close();
    reporting.close();
  }

  private void stopAttempts() {
    if (!membership.holdsLease()) {
      pool.stopAll(Stop.CUT_OFF);
    } else if (membership.drain().hasLasted(drainLimit)) {
      pool.stopAll(membership.drain().isCrash() ? Stop.EXITED : Stop.DRAINED);
    }
    pool.enforceLimits(clock.millis());
  }

  private void reportStuck() {
    Set<StuckAttempt> stuck = pool.stuck();
    if (stuck.equals(reported)) {
      return;
    }
    database.write(
        handle -> StuckAttempt.report(handle, membership.member().nodeId(), List.copyOf(stuck)));
    for (StuckAttempt attempt : stuck) {
      if (!reported.contains(attempt)) {
        log.warn(
            "Run {} will not stop. {}:\n{}",
            RunIds.format(attempt.runId()),
            attempt.note(),
            attempt.stack());
      }
    }
    reported = stuck;
  }
}
