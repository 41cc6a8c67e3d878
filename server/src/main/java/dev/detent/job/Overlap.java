package dev.detent.job;

/** What a firing does while its trigger's last run is unfinished. */
public enum Overlap {
  SKIP,
  QUEUE,
  REPLACE,
  ALLOW
}
