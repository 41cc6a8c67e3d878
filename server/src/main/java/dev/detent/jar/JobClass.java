package dev.detent.jar;

/** A class in a JAR that can be run as a job. */
public record JobClass(String name, Kind kind) {
  /** The interface that makes it a job. */
  public enum Kind {
    QUARTZ,
    JOBS_API
  }
}
