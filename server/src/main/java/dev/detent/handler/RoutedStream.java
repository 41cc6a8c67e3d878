package dev.detent.handler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Stands in for stdout or stderr: job code writes to its run's log, and the server as before. */
final class RoutedStream extends PrintStream {
  private final Router router;

  RoutedStream(PrintStream original) {
    this(new Router(original));
  }

  private RoutedStream(Router router) {
    super(router, true, UTF_8);
    this.router = router;
  }

  /** These three pass by the stream's lock, so a job that waits for its log holds up no other. */
  @Override
  public void write(byte[] bytes, int offset, int length) {
    router.write(bytes, offset, length);
  }

  @Override
  public void print(@Nullable String text) {
    byte[] bytes = String.valueOf(text).getBytes(UTF_8);
    write(bytes, 0, bytes.length);
  }

  @Override
  @SuppressWarnings("AnnotateFormatMethod")
  public PrintStream format(String format, @Nullable Object... arguments) {
    print(String.format(format, arguments));
    return this;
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
