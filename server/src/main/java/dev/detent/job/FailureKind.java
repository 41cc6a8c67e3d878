package dev.detent.job;

/** Whether, and how soon, another attempt could succeed. */
public enum FailureKind {
  TRANSIENT,
  SYSTEM,
  BUSINESS
}
