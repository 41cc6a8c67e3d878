package dev.detent.handler;

import static java.util.Objects.requireNonNull;

import dev.detent.api.Lifecycle;
import dev.detent.jar.JarClassLoader;
import dev.detent.problem.Problem;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Makes the instance of each of a loaded JAR's attempts, through its {@link Lifecycle} if any. */
final class JobInstances {
  private final JarClassLoader loader;
  private final Map<Class<?>, Constructor<?>> constructors = new ConcurrentHashMap<>();
  private final Lock starting = new ReentrantLock();
  private volatile @Nullable Lifecycle started;

  JobInstances(JarClassLoader loader) {
    this.loader = loader;
  }

  <T> T next(Class<T> type) throws Throwable {
    String lifecycle = loader.contents().lifecycle();
    Optional<T> handedOut = lifecycle == null ? Optional.empty() : start(lifecycle).job(type);
    return handedOut.isPresent() ? handedOut.get() : construct(type);
  }

  /** Runs the stop hook, if the start hook has succeeded. */
  void stop() throws Exception {
    Lifecycle lifecycle = started;
    if (lifecycle != null) {
      Thread thread = Thread.currentThread();
      ClassLoader outer = thread.getContextClassLoader();
      thread.setContextClassLoader(loader);
      try {
        lifecycle.stop();
      } finally {
        thread.setContextClassLoader(outer);
      }
    }
  }

  private Lifecycle start(String className) throws Throwable {
    Lifecycle lifecycle = started;
    if (lifecycle != null) {
      return lifecycle;
    }
    // An attempt that waits for another's start hook must still be able to stop.
    starting.lockInterruptibly();
    try {
      lifecycle = started;
      if (lifecycle == null) {
        lifecycle = construct(loader.loadClass(className).asSubclass(Lifecycle.class));
        lifecycle.start();
        started = lifecycle;
      }
      return lifecycle;
    } finally {
      starting.unlock();
    }
  }

  private <T> T construct(Class<T> type) throws Throwable {
    try {
      return type.cast(
          constructors.computeIfAbsent(type, JobInstances::constructorOf).newInstance());
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private static Constructor<?> constructorOf(Class<?> type) {
    try {
      return type.getConstructor();
    } catch (NoSuchMethodException e) {
      throw Problem.invalid(
          "The class " + type.getName() + " needs a public constructor without arguments");
    }
  }
}
