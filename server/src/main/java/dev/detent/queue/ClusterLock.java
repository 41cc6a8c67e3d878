package dev.detent.queue;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import org.jdbi.v3.core.Handle;
import org.quartz.impl.jdbcjobstore.Constants;
import org.quartz.impl.jdbcjobstore.LockException;
import org.quartz.impl.jdbcjobstore.StdRowLockSemaphore;

/** Quartz's {@code TRIGGER_ACCESS} row in {@code QRTZ_LOCKS}. */
public final class ClusterLock {
  public static final String SCHEDULER_NAME = "detent";

  private static final String LOCK_NAME = "TRIGGER_ACCESS";

  private final StdRowLockSemaphore semaphore =
      new StdRowLockSemaphore(Constants.DEFAULT_TABLE_PREFIX, SCHEDULER_NAME, null);

  public ClusterLock() {
    // Its own retry sleeps for a second, and on the same broken connection.
    semaphore.setMaxRetry(1);
  }

  public StdRowLockSemaphore semaphore() {
    return semaphore;
  }

  /** Takes the lock until the handle's transaction ends. */
  public void take(Handle handle) {
    try {
      semaphore.obtainLock(handle.getConnection(), LOCK_NAME);
      // This only clears Quartz's note for the thread. The database keeps the row locked.
      semaphore.releaseLock(LOCK_NAME);
    } catch (LockException e) {
      throw Problem.unavailable("The cluster's lock cannot be had: " + Wording.rootCause(e), e);
    }
  }
}
