package dev.detent.jar;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** A version's class loader, ready or on its way, and the count of attempts that use it. */
final class LoadedJar {
  private static final int RETIRED = -1;

  private final CompletableFuture<JarClassLoader> loader = new CompletableFuture<>();
  private final AtomicInteger users = new AtomicInteger();
  private volatile boolean recentlyUsed = true;

  CompletableFuture<JarClassLoader> loader() {
    return loader;
  }

  /** Fails once the JAR is retired. */
  boolean retain() {
    return users.updateAndGet(count -> count == RETIRED ? RETIRED : count + 1) != RETIRED;
  }

  void release() {
    recentlyUsed = true;
    users.decrementAndGet();
  }

  /** Whether nothing has used it since this was last asked. */
  boolean stayedIdle() {
    boolean idle = !recentlyUsed && loader.isDone();
    recentlyUsed = false;
    return idle;
  }

  /** Fails while the JAR is in use. */
  boolean retire() {
    return users.compareAndSet(0, RETIRED);
  }
}
