package dev.detent.run;

import dev.detent.problem.Wording;
import org.jspecify.annotations.Nullable;

/**
 * How an attempt ended, already bounded and encoded, so that writing it cannot fail.
 *
 * @param result JSON text
 */
public record Outcome(
    long runId,
    int attempt,
    Kind kind,
    long finishedAt,
    @Nullable String result,
    @Nullable Failure failure,
    boolean loggedErrors) {

  /** The ways in which an attempt ends. */
  public enum Kind {
    SUCCEEDED,
    FAILED,
    /** Its node died, or lost the database and had to stop it. */
    NODE_LOST,
    /** Its node was shutting down and could wait no longer. */
    DRAINED,
    /** No job code ran, so it does not count as an attempt. */
    NOT_STARTED
  }

  /** An end that the job's code had no say in. */
  public static Outcome of(long runId, int attempt, Kind kind, long finishedAt) {
    return new Outcome(runId, attempt, kind, finishedAt, null, null, false);
  }

  /** Roughly the characters that writing it takes. */
  public int size() {
    return (result == null ? 0 : result.length()) + (failure == null ? 0 : failure.size());
  }

  /** What is left of an outcome that the database will not take. */
  public Outcome unstorable(Throwable cause) {
    Failure note = Failure.saying("The outcome could not be stored: " + Wording.rootCause(cause));
    return new Outcome(runId, attempt, Kind.FAILED, finishedAt, null, note, loggedErrors);
  }
}
