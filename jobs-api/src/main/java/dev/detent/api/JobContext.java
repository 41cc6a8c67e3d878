package dev.detent.api;

import java.time.Instant;

/** One attempt of a run, as its job sees it. Any thread may use it. */
public interface JobContext {
  /** The same in every attempt of a run, so it serves as an idempotency key. */
  String runId();

  /** Which try of the run this is, from 1. */
  int attempt();

  /** The time for which the run was meant. Lateness and retries never change it. */
  Instant scheduledAt();

  /**
   * Grows with every attempt of this run. Store it beside the run's id with what you write, and
   * refuse a write with a lower one: it comes from an attempt that has been replaced.
   */
  long fencingNumber();

  /** Writes to this run's log from any thread, at {@code INFO} and above. */
  System.Logger logger();

  /** Whether the attempt has been told to stop. The job's thread is also interrupted then. */
  boolean isCancelled();

  /** Reports that the job is still making progress. */
  void heartbeat();

  /**
   * Sets the run's result, which is stored as JSON when the job returns. A value that has no JSON
   * form is stored as its text.
   */
  void setResult(Object result);
}
