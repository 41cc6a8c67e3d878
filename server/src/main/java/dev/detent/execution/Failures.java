package dev.detent.execution;

import dev.detent.api.JobFailure;
import dev.detent.job.FailureHandling;
import dev.detent.job.FailureKind;
import dev.detent.problem.Problem;
import dev.detent.run.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Turns what a job threw into a failure of some kind, or of none. */
final class Failures {
  private static final int MOST_CAUSES = 50;

  private Failures() {}

  static Failure of(Throwable thrown, FailureHandling job) {
    if (thrown instanceof Problem problem) {
      return Failure.saying(problem.detail());
    }
    try {
      // Plain Quartz jobs wrap what went wrong, so the causes count too.
      List<Throwable> chain =
          Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(MOST_CAUSES).toList();
      String stack = ExceptionUtils.getStackTrace(thrown);
      for (Throwable each : chain) {
        if (each instanceof JobFailure classed) {
          return new Failure(
              thrown.toString(), stack, kindOf(classed), classed.retryAfter().orElse(null));
        }
      }
      return new Failure(thrown.toString(), stack, listedKind(chain, job), null);
    } catch (RuntimeException | Error e) {
      // An exception's own methods are job code too.
      return Failure.saying(thrown.getClass().getName());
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
