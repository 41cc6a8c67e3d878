package dev.detent.run;

import dev.detent.job.Job;

/**
 * A run that a node has taken for its next attempt.
 *
 * @param run as it was before the claim
 * @param jarVersion 0 for a handler that uses no JAR
 */
public record Claim(RunRow run, Job job, int jarVersion, long startedAt) {
  public int attempt() {
    return run.attempt() + 1;
  }

  public Outcome.AttemptId id() {
    return new Outcome.AttemptId(run.id(), job.id(), attempt());
  }
}
