package dev.detent.run;

import dev.detent.job.FailureKind;
import dev.detent.json.Durations;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What went wrong in an attempt, as text of a bounded length.
 *
 * @param kind null if neither the job's code nor its definition classes it
 * @param retryAfter the wait that the failure itself asks for
 */
public record Failure(
    String error,
    @Nullable String stack,
    @Nullable FailureKind kind,
    @Nullable Duration retryAfter) {
  private static final int LONGEST_ERROR = 4_000;
  private static final int LONGEST_STACK = 32_000;

  public Failure {
    error = StringUtils.abbreviate(error, LONGEST_ERROR);
    stack = stack == null ? null : StringUtils.abbreviateMiddle(stack, "\n[…]\n", LONGEST_STACK);
    retryAfter =
        retryAfter == null ? null : Collections.min(List.of(retryAfter, Durations.LONGEST));
  }

  public static Failure saying(String error) {
    return new Failure(error, null, null, null);
  }

  int size() {
    return error.length() + (stack == null ? 0 : stack.length());
  }
}
