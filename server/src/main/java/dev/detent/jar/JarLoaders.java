package dev.detent.jar;

import dev.detent.loop.Loop;
import dev.detent.loop.Threads;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each JAR version one class loader on this node, and unloads those that are done with. */
public final class JarLoaders implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(JarLoaders.class);
  private static final Duration SWEEP_PAUSE = Duration.ofSeconds(5);
  private static final Duration PRUNE_PAUSE = Duration.ofMinutes(10);
  private static final Duration TIME_FOR_STOP_HOOKS = Duration.ofSeconds(10);

  /** Bridges the gaps between the shards of a run that began on a version now replaced. */
  private static final Duration KEPT_UNUSED = Duration.ofSeconds(30);

  private final Jars jars;
  private final Supplier<JarDemand> demand;
  private final Map<JarVersionId, LoadedJar> loaded = new ConcurrentHashMap<>();

  private final AtomicLong unloadedCount = new AtomicLong();

  /** Workers get interrupted, which can break a connection, so they wait while these fetch. */
  private final ThreadFactory fetchers = Threads.named("jar-fetch");

  /** Unloading can run a JAR's code, which has no place on a thread that uses the database. */
  private final ExecutorService unloaders =
      Executors.newCachedThreadPool(Threads.named("jar-unload"));

  private final Loop sweeper = new Loop("jar-sweeper", SWEEP_PAUSE, () -> sweep(KEPT_UNUSED));
  private final Loop pruner = new Loop("jar-pruner", PRUNE_PAUSE, this::prune);

  public JarLoaders(Jars jars, Supplier<JarDemand> demand) {
    this.jars = jars;
    this.demand = demand;
    sweeper.start();
    pruner.start();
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

  /**
   * Unloads the versions that no job calls for, and loads those that a trigger is about to need.
   */
  void sweep(Duration keptUnused) {
    JarDemand now = demand.get();
    loaded.forEach(
        (id, jar) -> {
          if (!now.used().contains(id) && (jar.isUnusedFor(keptUnused) || !jars.exists(id))) {
            unloadUnlessInUse(id, jar);
          }
        });
    now.dueSoon().forEach(id -> loaded.computeIfAbsent(id, this::startLoading));
  }

  void prune() {
    for (LoadedJar jar : loaded.values()) {
      jar.ifReady().ifPresent(loader -> loader.classPath().forEach(JarCache::markUsed));
    }
    jars.deleteUnused();
  }

  public long unloadedCount() {
    return unloadedCount.get();
  }

  @Override
  public void close() {
    sweeper.close();
    pruner.close();
    loaded.forEach(this::unloadUnlessInUse);
    unloaders.shutdown();
    try {
      if (!unloaders.awaitTermination(TIME_FOR_STOP_HOOKS.toSeconds(), TimeUnit.SECONDS)) {
        log.warn("A JAR's stop hook has not returned, and is not waited for");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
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
      jar.loader().complete(new JarClassLoader(version.contents(), jars.classPath(version)));
      // However fast versions come and go, the deleted ones must not pile up.
      sweeper.wake();
    } catch (Throwable failure) {
      // Forgotten first, so that whoever hears of the failure can try afresh. Unlike remove,
      // compute waits for the computeIfAbsent that started this thread.
      loaded.compute(id, (unused, current) -> jar.equals(current) ? null : current);
      jar.loader().completeExceptionally(failure);
    }
  }

  private void unloadUnlessInUse(JarVersionId id, LoadedJar jar) {
    if (jar.retire()) {
      loaded.remove(id, jar);
      unloadedCount.incrementAndGet();
      unloaders.execute(() -> unload(id, jar));
    }
  }

  private static void unload(JarVersionId id, LoadedJar jar) {
    try {
      jar.loader().join().unload();
    } catch (Throwable e) {
      log.warn("Could not unload {} cleanly", id.inWords(), e);
    }
  }
}
