package dev.detent.handler;

import com.fasterxml.jackson.databind.JsonNode;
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
      JarRuntime runtime = JarRuntime.of(lease.loader());
      RunLog log = new RunLog(attempt, runtime);
      try (JobScope scope = JobScope.enter(log, lease.loader())) {
        Object result = runtime.job(className).run(attempt, scope);
        return result == null ? null : runtime.toJson(result);
      } finally {
        log.end();
        JobOutput.restoreStreams();
      }
    }
  }
}
