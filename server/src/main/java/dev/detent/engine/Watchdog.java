package dev.detent.engine;

import dev.detent.execution.Stop;
import dev.detent.execution.Workers;
import dev.detent.loop.Loop;
import dev.detent.run.Progress;
import dev.detent.run.RunIds;
import dev.detent.run.StuckAttempt;
import dev.detent.sql.Database;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops the attempts that may not go on, and makes known how far the others have got and which are
 * stuck.
 */
final class Watchdog implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Watchdog.class);

  private final Workers workers;
  private final Membership membership;
  private final Database database;
  private final InstantSource clock;
  private final Duration drainLimit;
  private final Loop stopping = new Loop("watchdog", Duration.ofMillis(100), this::stopAttempts);

  /** Apart from the other, which must keep time while the database hangs. */
  private final Loop reporting =
      new Loop("stuck-reporter", Duration.ofMillis(500), this::reportStuck);

  private final Loop progressing =
      new Loop("progress-reporter", Duration.ofMillis(500), this::reportProgress);

  private Set<Progress> reportedProgress = Set.of();
  private Set<StuckAttempt> reported = Set.of();

  Watchdog(Workers workers, Membership membership, Engine.Parts parts, Duration drainLimit) {
    this.workers = workers;
    this.membership = membership;
    this.database = parts.database();
    this.clock = parts.clock();
    this.drainLimit = drainLimit;
    stopping.start();
    reporting.start();
    progressing.start();
  }

  @Override
  public void close() {
    stopping.close();
    reporting.close();
    progressing.close();
  }

  private void stopAttempts() {
    if (!membership.holdsLease()) {
      workers.stopAll(Stop.CUT_OFF);
    } else if (membership.drain().hasLasted(drainLimit)) {
      workers.stopAll(Stop.DRAINED);
    }
    workers.enforceLimits(clock.millis());
  }

  private void reportProgress() {
    Set<Progress> progress = workers.progress();
    if (!progress.equals(reportedProgress)) {
      database.write(handle -> Progress.report(handle, membership.member().nodeId(), progress));
      reportedProgress = progress;
    }
  }

  private void reportStuck() {
    Set<StuckAttempt> stuck = workers.stuck();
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
