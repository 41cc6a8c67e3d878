package dev.detent.api;

import java.time.Duration;
import java.util.Optional;

/**
 * A failure that says what kind it is.
 *
 * <pre>{@code
 * throw JobFailure.system("The bank is closed", cause).withRetryAfter(Duration.ofHours(1));
 * }</pre>
 */
@SuppressWarnings("NullAway") // This module has no dependency that could mark what may be null.
public final class JobFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Whether, and how soon, another attempt could succeed. */
  public enum Kind {
    /** Likely gone in a moment: a deadlock, or a dropped connection. */
    TRANSIENT,
    /** Something that the job needs is down, and will take a while to come back. */
    SYSTEM,
    /** The work itself is wrong, and another attempt would fail the same way. */
    BUSINESS
  }

  private final Kind kind;
  private final Duration retryAfter;

  private JobFailure(Kind kind, String message, Throwable cause, Duration retryAfter) {
    super(message, cause);
    this.kind = kind;
    this.retryAfter = retryAfter;
  }

  /** A failure of the kind {@link Kind#TRANSIENT}. */
  public static JobFailure transientFailure(String message) {
    return transientFailure(message, null);
  }

  /** A failure of the kind {@link Kind#TRANSIENT}, with its cause. */
  public static JobFailure transientFailure(String message, Throwable cause) {
    return new JobFailure(Kind.TRANSIENT, message, cause, null);
  }

  /** A failure of the kind {@link Kind#SYSTEM}. */
  public static JobFailure system(String message) {
    return system(message, null);
  }

  /** A failure of the kind {@link Kind#SYSTEM}, with its cause. */
  public static JobFailure system(String message, Throwable cause) {
    return new JobFailure(Kind.SYSTEM, message, cause, null);
  }

  /** A failure of the kind {@link Kind#BUSINESS}. */
  public static JobFailure business(String message) {
    return business(message, null);
  }

  /** A failure of the kind {@link Kind#BUSINESS}, with its cause. */
  public static JobFailure business(String message, Throwable cause) {
    return new JobFailure(Kind.BUSINESS, message, cause, null);
  }

  /** A copy that names how long to wait before the next attempt, if there is to be one. */
  public JobFailure withRetryAfter(Duration delay) {
    if (delay.isNegative()) {
      throw new IllegalArgumentException("retryAfter takes zero or more, but got " + delay, this);
    }
    return new JobFailure(kind, getMessage(), getCause(), delay);
  }

  /** What kind of failure this is. */
  public Kind kind() {
    return kind;
  }

  /** The wait that {@link #withRetryAfter} named. */
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }
}
