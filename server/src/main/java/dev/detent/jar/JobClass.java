package dev.detent.jar;

/**
 * A class in a JAR that can be run as a job.
 *
 * @param splits whether it can make its own shards
 * @param reduces whether a sharded run of it has a reduce step
 */
public record JobClass(String name, Kind kind, boolean splits, boolean reduces) {
  /** The interface that makes it a job. */
  public enum Kind {
    QUARTZ,
    JOBS_API
  }
}
