package dev.detent.secret;

import dev.detent.loop.Threads;
import dev.detent.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Reads secrets for this node's attempts. */
public final class SecretReader implements AutoCloseable {
  private static final int THREADS = 4;

  private final Secrets secrets;

  /** Workers get interrupted, which can break a connection, so they wait while these read. */
  private final ExecutorService readers =
      Executors.newFixedThreadPool(THREADS, Threads.named("secret-read"));

  private final Map<List<String>, SecretMask> masksOfJars = new ConcurrentHashMap<>();

  public SecretReader(Secrets secrets) {
    this.secrets = secrets;
  }

  /**
   * A JAR's code can keep a value and print it in a later run, so its attempts share one mask.
   *
   * @param jar null for a built-in handler
   */
  public AttemptSecrets open(String namespace, @Nullable String jar) {
    SecretMask mask =
        jar == null
            ? new SecretMask()
            : masksOfJars.computeIfAbsent(List.of(namespace, jar), unused -> new SecretMask());
    return new AttemptSecrets(this, namespace, mask);
  }

  Map<String, String> read(String namespace, Set<String> names) throws InterruptedException {
    try {
      return readers.submit(() -> secrets.reveal(namespace, names)).get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Problem problem
          ? problem
          : new IllegalStateException(e.getCause());
    }
  }

  @Override
  public void close() {
    readers.shutdown();
  }
}
