package dev.detent.run;

import dev.detent.problem.Problem;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** What went wrong in an attempt, as text of a bounded length. */
public record Failure(String error, @Nullable String stack) {
  private static final int LONGEST_ERROR = 4_000;
  private static final int LONGEST_STACK = 32_000;
  private static final String CUT = "\n[…]\n";

  public static Failure saying(String error) {
    return new Failure(StringUtils.abbreviate(error, LONGEST_ERROR), null);
  }

  public static Failure of(Throwable thrown) {
    if (thrown instanceof Problem problem) {
      return saying(problem.detail());
    }
    try {
      return new Failure(
          StringUtils.abbreviate(thrown.toString(), LONGEST_ERROR),
          StringUtils.abbreviateMiddle(ExceptionUtils.getStackTrace(thrown), CUT, LONGEST_STACK));
    } catch (RuntimeException | Error e) {
      // An exception's own methods are job code too.
      return saying(thrown.getClass().getName());
    }
  }

  int size() {
    return error.length() + (stack == null ? 0 : stack.length());
  }
}
