package dev.detent.jar;

import dev.detent.loop.Loop;
import dev.detent.loop.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each JAR version one class loader on this node, and unloads those that are done with. */
public final class JarLoaders implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(JarLoaders.class);
  private static final Duration SWEEP_PAUSE = Duration.ofSeconds(20);

  private final Jars jars;
  private final Map<JarVersionId, LoadedJar> loaded = new ConcurrentHashMap<>();

  /** Workers get interrupted, which can break a connection, so they wait while these fetch. */
  private final ThreadFactory fetchers = Threads.named("jar-fetch");

  /** Unloading can run a JAR's code, which has no place on a thread that uses the database. */
  private final ThreadFactory unloaders = Threads.named("jar-unload");

  private final Loop sweeper;

  public JarLoaders(Jars jars) {
    this.jars = jars;
    this.sweeper = new Loop("jar-sweeper", SWEEP_PAUSE, this::unloadIdle).start();
  }

  /** Waits for the JAR if this node has not loaded it, and throws what kept it from loading. */
  public JarLease lease(JarVersionId id) throws InterruptedException {
    LoadedJar jar = retain(id);
    try {
      return new JarLease(jar.loader().get(), jar);
    } catch (InterruptedException e) {
      jar.release();
      throw e;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(e.getCause());
    }
  }

  /** Unloads the versions that are not active and have not been used since the pass before. */
  void unloadIdle() {
    loaded.forEach(
        (id, jar) -> {
          if (jar.stayedIdle() && !jars.isActive(id)) {
            unloadUnlessInUse(id, jar);
          }
        });
  }

  @Override
  public void close() {
    sweeper.close();
    loaded.forEach(this::unloadUnlessInUse);
  }

  private LoadedJar retain(JarVersionId id) {
    while (true) {
      LoadedJar jar = loaded.get(id);
      if (jar == null) {
        jar = loaded.computeIfAbsent(id, this::startLoading);
      }
      if (jar.retain()) {
        return jar;
      }
      loaded.remove(id, jar);
    }
  }

  private LoadedJar startLoading(JarVersionId id) {
    LoadedJar jar = new LoadedJar();
    fetchers.newThread(() -> load(id, jar)).start();
    return jar;
  }

  private void load(JarVersionId id, LoadedJar jar) {
    try {
      JarVersion version = jars.get(id.namespace(), id.name(), id.version());
      jar.loader().complete(new JarClassLoader(version, jars.fetch(version)));
    } catch (Throwable failure) {
      // Forgotten first, so that whoever hears of the failure can try afresh. Unlike remove,
      // compute
      // waits for the computeIfAbsent that started this thread.
      loaded.compute(id, (unused, current) -> jar.equals(current) ? null : current);
      jar.loader().completeExceptionally(failure);
    }
  }

  private void unloadUnlessInUse(JarVersionId id, LoadedJar jar) {
    if (jar.retire()) {
      loaded.remove(id, jar);
      unloaders.newThread(() -> unload(id, jar)).start();
    }
  }

  private static void unload(JarVersionId id, LoadedJar jar) {
    try {
      jar.loader().join().unload();
    } catch (IOException | ReflectiveOperationException | RuntimeException e) {
      log.warn("Version {} of the JAR {} did not unload cleanly", id.version(), id.name(), e);
    }
  }
}
