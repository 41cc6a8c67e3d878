package dev.detent.child;

import dev.detent.handler.Diagnosis;

/** How an attempt failed in its own JVM, where the exception's types are known. */
public final class ChildFailure extends Exception {
  private static final long serialVersionUID = 1L;

  private final transient Diagnosis diagnosis;
  private final boolean cutOff;

  ChildFailure(Diagnosis diagnosis, boolean cutOff) {
    super(diagnosis.error(), null, false, false);
    this.diagnosis = diagnosis;
    this.cutOff = cutOff;
  }

  public Diagnosis diagnosis() {
    return diagnosis;
  }

  /** Whether the JVM gave up because its node had stood still, which is no fault of the job. */
  public boolean wasCutOff() {
    return cutOff;
  }
}
