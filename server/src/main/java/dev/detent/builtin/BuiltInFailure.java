package dev.detent.builtin;

import dev.detent.job.FailureKind;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A failure that a built-in handler has put into words and classed. It has no cause and no stack,
 * so a job's lists of exceptions cannot have a request repeated that may have taken effect.
 */
public final class BuiltInFailure extends Exception {
  private static final long serialVersionUID = 1L;

  private final @Nullable FailureKind kind;
  private final @Nullable Duration retryAfter;

  /** With no kind, the job's own {@code retry} alone says whether there is another attempt. */
  BuiltInFailure(String error, @Nullable FailureKind kind, @Nullable Duration retryAfter) {
    super(error, null, false, false);
    this.kind = kind;
    this.retryAfter = retryAfter;
  }

  BuiltInFailure(String error, @Nullable FailureKind kind) {
    this(error, kind, null);
  }

  public @Nullable FailureKind kind() {
    return kind;
  }

  public @Nullable Duration retryAfter() {
    return retryAfter;
  }
}
