package dev.detent.cluster;

/** Whether a node takes work. */
public enum NodeState {
  UP,
  DRAINING,
  DOWN
}
