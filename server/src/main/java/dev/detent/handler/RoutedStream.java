package dev.detent.handler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Stands in for stdout or stderr: job code writes to its run's log, and the server as before. */
final class RoutedStream extends PrintStream {
  RoutedStream(PrintStream original) {
    super(new Router(original), true, UTF_8);
  }

  /** One write, so that another thread's line cannot come between the text and its end. */
  @Override
  public void println(@Nullable String line) {
    print(line + System.lineSeparator());
  }

  @Override
  public void println(@Nullable Object line) {
    println(String.valueOf(line));
  }

  /** A job that closes a writer around stdout must not close it for every other job. */
  @Override
  public void close() {
    flush();
  }

  private static final class Router extends OutputStream {
    private final PrintStream original;

    Router(PrintStream original) {
      this.original = original;
    }

    @Override
    public void write(int oneByte) {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      RunLog log = JobThreads.currentLog();
      if (log == null) {
        original.write(bytes, offset, length);
        original.flush();
      } else if (log == RunLog.NOWHERE) {
        JobThreads.reportUnattributed();
      } else {
        log.write(bytes, offset, length);
      }
    }
  }
}
