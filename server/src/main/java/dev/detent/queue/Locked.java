package dev.detent.queue;

import dev.detent.job.Jobs;
import dev.detent.run.Admission;
import org.jdbi.v3.core.Handle;

/**
 * One transaction that holds the cluster's lock.
 *
 * @param now the database's time, read after the lock was granted
 */
public record Locked(Handle handle, long now, Admission admission, Changes changes) {
  static Locked begin(Handle handle, Jobs jobs, long now) {
    return new Locked(handle, now, new Admission(handle, jobs, now), new Changes());
  }
}
