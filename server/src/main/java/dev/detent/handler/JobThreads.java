package dev.detent.handler;

import dev.detent.jar.JarClassLoader;
import java.lang.StackWalker.StackFrame;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Tells which run a thread's output belongs to. A thread belongs to the run that started it. But a
 * pool's thread may be working for any run that can reach the pool, so its output counts only while
 * that can be no other run.
 */
final class JobThreads {
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
  private static final Set<String> POOL_LOOPS =
      Set.of(
          ThreadPoolExecutor.class.getName() + "$Worker",
          ForkJoinWorkerThread.class.getName(),
          "java.util.TimerThread");

  private static final ThreadLocal<@Nullable Owner> OWNER =
      new InheritableThreadLocal<>() {
        @Override
        protected @Nullable Owner childValue(@Nullable Owner parent) {
          return parent == null ? null : new Owner(parent.log(), Role.UNKNOWN);
        }
      };

  private static volatile @Nullable RunLog onlyLog;

  private enum Role {
    UNKNOWN,
    DEDICATED,
    POOLED
  }

  /** One thread's tie to a run. Only that thread uses it. */
  static final class Owner {
    private final RunLog log;
    private Role role;

    private Owner(RunLog log, Role role) {
      this.log = log;
      this.role = role;
    }

    static Owner worker(RunLog log) {
      return new Owner(log, Role.DEDICATED);
    }

    private RunLog log() {
      if (role == Role.UNKNOWN) {
        boolean pooled =
            STACK.walk(
                frames -> frames.map(StackFrame::getClassName).anyMatch(POOL_LOOPS::contains));
        role = pooled ? Role.POOLED : Role.DEDICATED;
      }
      boolean certain = role == Role.DEDICATED ? log.isOpen() : log.ownsItsPools();
      return certain ? log : RunLog.NOWHERE;
    }
  }

  private JobThreads() {}

  static @Nullable Owner owner() {
    return OWNER.get();
  }

  static void bind(@Nullable Owner owner) {
    OWNER.set(owner);
  }

  static void bindAll(RunLog log) {
    onlyLog = log;
  }

  /** The log for what this thread writes now, or null if it is the server that writes. */
  static @Nullable RunLog currentLog() {
    RunLog only = onlyLog;
    if (only != null) {
      return only.isOpen() ? only : null;
    }
    if (Thread.currentThread() instanceof ForkJoinWorkerThread worker
        && worker.getPool().equals(ForkJoinPool.commonPool())) {
      // The server and all JARs share this pool, whoever caused its threads to start.
      return callingJar().isPresent() ? RunLog.NOWHERE : null;
    }
    Owner owner = OWNER.get();
    return owner == null ? null : owner.log();
  }

  /** Has the runs of the JAR that is writing say that something was left out of their logs. */
  static void reportUnattributed() {
    callingJar().ifPresent(loader -> JarRuntime.of(loader).countUnattributedWrite());
  }

  private static Optional<JarClassLoader> callingJar() {
    return STACK.walk(
        frames ->
            frames
                .map(frame -> frame.getDeclaringClass().getClassLoader())
                .filter(JarClassLoader.class::isInstance)
                .map(JarClassLoader.class::cast)
                .findFirst());
  }
}
