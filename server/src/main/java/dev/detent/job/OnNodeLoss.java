package dev.detent.job;

/** What becomes of a run whose attempt ended with its node, so that its outcome is unknown. */
public enum OnNodeLoss {
  RETRY,
  FAIL
}
