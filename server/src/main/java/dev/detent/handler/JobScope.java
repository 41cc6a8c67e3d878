package dev.detent.handler;

import org.jspecify.annotations.Nullable;

/**
 * The stretch in which a thread runs an attempt's code: it has the JAR's loader and the run's log.
 */
final class JobScope implements AutoCloseable {
  private final RunLog log;
  private final ClassLoader loader;
  private final @Nullable ClassLoader outerLoader = Thread.currentThread().getContextClassLoader();
  private final JobThreads.@Nullable Owner outerOwner = JobThreads.owner();

  private JobScope(RunLog log, ClassLoader loader) {
    this.log = log;
    this.loader = loader;
  }

  static JobScope enter(RunLog log, ClassLoader loader) {
    JobScope scope = new JobScope(log, loader);
    Thread.currentThread().setContextClassLoader(loader);
    JobThreads.bind(JobThreads.Owner.worker(log));
    return scope;
  }

  RunLog log() {
    return log;
  }

  /** Runs more of the attempt's code on another of the server's threads, unless it has ended. */
  void runHere(Runnable jobCode) {
    if (log.isOpen()) {
      try (JobScope unused = enter(log, loader)) {
        jobCode.run();
      }
    }
  }

  @Override
  public void close() {
    JobThreads.bind(outerOwner);
    Thread.currentThread().setContextClassLoader(outerLoader);
  }
}
