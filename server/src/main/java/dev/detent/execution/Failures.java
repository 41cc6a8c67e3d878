package dev.detent.execution;

import static java.util.Objects.requireNonNull;

import dev.detent.api.JobFailure;
import dev.detent.builtin.BuiltInFailure;
import dev.detent.job.FailureHandling;
import dev.detent.job.FailureKind;
import dev.detent.problem.Problem;
import dev.detent.run.Failure;
import dev.detent.secret.SecretMask;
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

  /** Masks before a {@link Failure} cuts the texts, which could leave half a secret. */
  static Failure of(Throwable thrown, FailureHandling job, SecretMask mask) {
    if (thrown instanceof BuiltInFailure worded) {
      return new Failure(
          mask.apply(requireNonNull(worded.getMessage())),
          null,
          worded.kind(),
          worded.retryAfter());
    }
    if (thrown instanceof Problem problem) {
      return Failure.saying(mask.apply(problem.detail()));
    }
    try {
      // Plain Quartz jobs wrap what went wrong, so the causes count too.
      List<Throwable> chain =
          Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(MOST_CAUSES).toList();
      String error = mask.apply(thrown.toString());
      String stack = mask.apply(ExceptionUtils.getStackTrace(thrown));
      for (Throwable each : chain) {
        if (each instanceof JobFailure classed) {
          return new Failure(error, stack, kindOf(classed), classed.retryAfter().orElse(null));
        }
      }
      return new Failure(error, stack, listedKind(chain, job), null);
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
