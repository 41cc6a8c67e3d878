package dev.detent.handler;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.jar.JarClassLoader;
import dev.detent.jar.JarLease;
import dev.detent.jar.JarLoaders;
import dev.detent.jar.JarVersionId;
import org.jspecify.annotations.Nullable;

/** Runs a job class of an uploaded JAR. */
public final class JarHandler {
  private final JarLoaders loaders;

  public JarHandler(JarLoaders loaders) {
    this.loaders = loaders;
  }

  /**
   * Runs one attempt on the calling thread, and gives its result or throws what the job threw. A
   * problem of the kind {@code UNAVAILABLE} means that the JAR could not be fetched and no job code
   * ran. The thread's interrupt flag is left as the job left it.
   */
  public @Nullable JsonNode run(JarVersionId jar, String className, AttemptContext attempt)
      throws Throwable {
    try (JarLease lease = loaders.lease(jar)) {
      return run(lease.loader(), className, attempt, false);
    }
  }

  /** For an attempt whose code runs elsewhere, and needs the JAR's files to stay. */
  public JarLease lease(JarVersionId jar) throws InterruptedException {
    return loaders.lease(jar);
  }

  /** In a JVM that has no other attempt, so that the output of every thread is this one's. */
  public static @Nullable JsonNode runAlone(
      JarClassLoader jar, String className, AttemptContext attempt) throws Throwable {
    return run(jar, className, attempt, true);
  }

  public long unloadedJars() {
    return loaders.unloadedCount();
  }

  private static @Nullable JsonNode run(
      JarClassLoader jar, String className, AttemptContext attempt, boolean alone)
      throws Throwable {
    JarRuntime runtime = JarRuntime.of(jar);
    RunLog log = new RunLog(attempt, runtime);
    if (alone) {
      JobThreads.bindAll(log);
    }
    JsonNode json = null;
    Throwable failure = null;
    try (JobScope scope = JobScope.enter(log, jar)) {
      Object result = runtime.job(className).run(attempt, scope);
      json = result == null ? null : runtime.toJson(result);
    } catch (Throwable e) {
      failure = e;
    } finally {
      log.end();
      JobOutput.restoreStreams();
    }
    // The job may have caught the refusal of its exit, or met it on another thread.
    log.throwIfExited();
    if (failure != null) {
      throw failure;
    }
    return json;
  }
}
