package dev.detent.loop;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes the server's own threads: named, and no obstacle to the process ending. */
public final class Threads {
  private Threads() {}

  public static ThreadFactory named(String name) {
    AtomicInteger made = new AtomicInteger();
    return task -> {
      // A job's thread may cause one to be made, and must pass on neither its log nor its JAR.
      Thread thread =
          new Thread(null, task, "detent-" + name + "-" + made.incrementAndGet(), 0, false);
      thread.setContextClassLoader(Threads.class.getClassLoader());
      thread.setDaemon(true);
      return thread;
    };
  }
}
