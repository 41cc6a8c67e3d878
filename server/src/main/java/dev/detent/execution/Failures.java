package dev.detent.execution;

import static java.util.Objects.requireNonNull;

import dev.detent.builtin.BuiltInFailure;
import dev.detent.child.ChildFailure;
import dev.detent.handler.Diagnosis;
import dev.detent.job.FailureHandling;
import dev.detent.run.Failure;
import dev.detent.secret.SecretMask;

/** Turns what an attempt threw into a failure of some kind, or of none. */
final class Failures {
  private Failures() {}

  /** Masks before a {@link Failure} cuts the texts, which could leave half a secret. */
  static Failure of(Throwable thrown, FailureHandling job, SecretMask mask) {
    Diagnosis found = diagnose(thrown, job);
    String stack = found.stack() == null ? null : mask.apply(found.stack());
    return new Failure(mask.apply(found.error()), stack, found.kind(), found.retryAfter());
  }

  private static Diagnosis diagnose(Throwable thrown, FailureHandling job) {
    if (thrown instanceof BuiltInFailure worded) {
      return new Diagnosis(
          requireNonNull(worded.getMessage()), null, worded.kind(), worded.retryAfter());
    }
    return thrown instanceof ChildFailure child ? child.diagnosis() : Diagnosis.of(thrown, job);
  }
}
