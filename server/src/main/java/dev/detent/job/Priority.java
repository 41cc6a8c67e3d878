package dev.detent.job;

import java.util.List;

/** In the order of claiming. */
public enum Priority {
  HIGH(0),
  NORMAL(1),
  LOW(2);

  private static final List<Priority> BY_RANK = List.of(HIGH, NORMAL, LOW);

  private final int rank;

  Priority(int rank) {
    this.rank = rank;
  }

  /** What the database holds: lower goes first. */
  public int rank() {
    return rank;
  }

  public static Priority ofRank(int rank) {
    return BY_RANK.get(Math.max(HIGH.rank, Math.min(rank, LOW.rank)));
  }
}
