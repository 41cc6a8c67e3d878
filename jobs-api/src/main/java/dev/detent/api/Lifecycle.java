package dev.detent.api;

import java.util.Optional;

/**
 * A JAR's start and stop hooks, for what its jobs share: a Spring context, or a connection pool. A
 * JAR may have one such class, public and with a public constructor without arguments. It serves
 * Quartz jobs too.
 */
public interface Lifecycle {
  /**
   * Runs once on each node, in the first attempt that this version of the JAR has there. Other
   * attempts wait for it.
   *
   * @throws Exception to fail that attempt. The next one starts a new instance.
   */
  void start() throws Exception;

  /**
   * The instance that runs one attempt, or empty to have the class constructed as usual. Params
   * reach a Quartz job through its setters, so hand out a new instance of such a job each time.
   */
  default <T> Optional<T> job(Class<T> type) throws Exception {
    return Optional.empty();
  }

  /**
   * Runs after a start that succeeded, when the version is unloaded or its node stops. No attempt
   * of the version is under way there by then.
   */
  default void stop() throws Exception {}
}
