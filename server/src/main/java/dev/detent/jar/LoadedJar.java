package dev.detent.jar;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** A version's class loader, ready or on its way, and the count of attempts that use it. */
final class LoadedJar {
  private static final int RETIRED = -1;

  private final CompletableFuture<JarClassLoader> loader = new CompletableFuture<>();
  private final AtomicInteger users = new AtomicInteger();
  private volatile long usedAt = System.nanoTime();

  CompletableFuture<JarClassLoader> loader() {
    return loader;
  }

  Optional<JarClassLoader> ifReady() {
    return loader.isDone() && !loader.isCompletedExceptionally()
        ? Optional.of(loader.join())
        : Optional.empty();
  }

  /** Fails once the JAR is retired. */
  boolean retain() {
    return users.updateAndGet(count -> count == RETIRED ? RETIRED : count + 1) != RETIRED;
  }

  void release() {
    usedAt = System.nanoTime();
    users.decrementAndGet();
  }

  boolean isUnusedFor(Duration time) {
    return System.nanoTime() - usedAt >= time.toNanos();
  }

  /** Fails while the JAR is in use or on its way. */
  boolean retire() {
    return ifReady().isPresent() && users.compareAndSet(0, RETIRED);
  }
}
