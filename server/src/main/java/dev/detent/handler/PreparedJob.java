package dev.detent.handler;

import org.jspecify.annotations.Nullable;

/** A job class whose reflection has been done once. */
sealed interface PreparedJob permits QuartzJob, ApiJob {
  /** Runs one attempt on a new instance, and gives the result that it set. */
  @Nullable Object run(AttemptContext attempt, JobScope scope) throws Throwable;
}
