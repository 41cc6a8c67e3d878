package dev.detent.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.loop.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Copies a command's output to the run's log as it comes, on a thread of its own. */
public final class OutputCopy {
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(Threads.named("command-output"));
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(2);

  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile boolean writing;
  private volatile long wroteAt = System.nanoTime();

  public OutputCopy(InputStream output, Consumer<String> log) {
    THREADS.execute(() -> copy(output, log));
  }

  /**
   * For a command that has ended. It waits as long as the log takes, but not for a process that has
   * left the session and keeps the pipe open.
   */
  public void awaitRest() throws InterruptedException {
    while (!ended.await(LONGEST_SILENCE.toMillis(), TimeUnit.MILLISECONDS)) {
      if (!writing && System.nanoTime() - wroteAt >= LONGEST_SILENCE.toNanos()) {
        return;
      }
    }
  }

  private void copy(InputStream output, Consumer<String> log) {
    // Decoded, so that each write holds whole characters.
    try (Reader text = new InputStreamReader(output, UTF_8)) {
      char[] buffer = new char[8_192];
      for (int length = text.read(buffer); length >= 0; length = text.read(buffer)) {
        writing = true;
        log.accept(new String(buffer, 0, length));
        wroteAt = System.nanoTime();
        writing = false;
      }
    } catch (IOException e) {
      log.accept("--- The rest of the output could not be read: " + e + " ---\n");
    } finally {
      ended.countDown();
    }
  }
}
