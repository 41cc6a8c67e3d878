package dev.detent.handler;

import static java.util.Objects.requireNonNull;

import dev.detent.api.JobFailure;
import dev.detent.job.FailureHandling;
import dev.detent.job.FailureKind;
import dev.detent.problem.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a job threw, in words that are neither masked nor cut yet.
 *
 * @param kind null if neither the job's code nor its definition classes it
 */
public record Diagnosis(
    String error,
    @Nullable String stack,
    @Nullable FailureKind kind,
    @Nullable Duration retryAfter) {
  private static final int MOST_CAUSES = 50;

  public static Diagnosis saying(String error) {
    return new Diagnosis(error, null, null, null);
  }

  public static Diagnosis of(Throwable thrown, FailureHandling job) {
    if (thrown instanceof Problem problem) {
      return saying(problem.detail());
    }
    try {
      // Plain Quartz jobs wrap what went wrong, so the causes count too.
      List<Throwable> chain =
          Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(MOST_CAUSES).toList();
      String error = requireNonNull(thrown.toString());
      String stack = ExceptionUtils.getStackTrace(thrown);
      for (Throwable each : chain) {
        if (each instanceof JobFailure classed) {
          return new Diagnosis(error, stack, kindOf(classed), classed.retryAfter().orElse(null));
        }
      }
      return new Diagnosis(error, stack, listedKind(chain, job), null);
    } catch (RuntimeException | Error e) {
      // An exception's own methods are job code too.
      return saying(thrown.getClass().getName());
    }
  }

  private static FailureKind kindOf(JobFailure failure) {
    return switch (failure.kind()) {
      case TRANSIENT -> FailureKind.TRANSIENT;
      case SYSTEM -> FailureKind.SYSTEM;
      case BUSINESS -> FailureKind.BUSINESS;
    };
  }

  /**
   * A name for an exception's own type beats a name for its superclass, wherever in the chain they
   * stand. Between equals, the outer exception wins.
   */
  private static @Nullable FailureKind listedKind(List<Throwable> chain, FailureHandling job) {
    List<Class<?>> types = new ArrayList<>();
    chain.forEach(each -> types.add(each.getClass()));
    for (int index = 0; index < types.size(); index++) {
      Class<?> type = types.get(index);
      for (FailureKind kind : FailureKind.values()) {
        if (job.rule(kind).lists(type)) {
          return kind;
        }
      }
      if (type.getSuperclass() != null) {
        types.add(type.getSuperclass());
      }
    }
    return null;
  }
}
