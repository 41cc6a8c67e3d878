package dev.detent.run;

import dev.detent.job.FailureKind;

/** The reasons for which a run may be tried again. Each is counted apart from the others. */
public enum Budget {
  RETRY,
  TRANSIENT,
  SYSTEM,
  BUSINESS,
  NODE_LOSS,
  COMPENSATION;

  static Budget of(FailureKind kind) {
    return switch (kind) {
      case TRANSIENT -> TRANSIENT;
      case SYSTEM -> SYSTEM;
      case BUSINESS -> BUSINESS;
    };
  }
}
