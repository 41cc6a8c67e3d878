package dev.detent.job;

/** What becomes of firings that are later than their trigger's {@code missedAfter}. */
public enum Missed {
  ONCE,
  ALL,
  SKIP
}
