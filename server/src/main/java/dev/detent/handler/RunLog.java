package dev.detent.handler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** Where one attempt's threads send their output, or their exit, until the attempt ends. */
final class RunLog {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  /** For job code's output that belongs to no run for certain. */
  static final RunLog NOWHERE = new RunLog();

  private record Open(
      AttemptContext attempt,
      Thread worker,
      JarRuntime jar,
      long ticket,
      long unattributedBefore) {}

  /** Dropped at the end, since threads that outlive the attempt still hold this object. */
  private volatile @Nullable Open open;

  private ExitGuard.@Nullable Refusal exit;

  private RunLog() {}

  RunLog(AttemptContext attempt, JarRuntime jar) {
    this.open =
        new Open(
            attempt, Thread.currentThread(), jar, jar.attemptStarted(), jar.unattributedWrites());
  }

  boolean isOpen() {
    return open != null;
  }

  /** Whether a pool thread that this attempt started can only be working for this attempt. */
  boolean ownsItsPools() {
    Open current = open;
    return current != null
        && (current.jar().isAlone(current.ticket()) || !current.jar().mayShareThreadPools());
  }

  void write(byte[] utf8, int offset, int length) {
    Open current = open;
    if (current != null) {
      current.attempt().log(utf8, offset, length);
    }
  }

  void line(Level level, String loggerName, @Nullable String text, @Nullable Throwable thrown) {
    Open current = open;
    if (current == null) {
      return;
    }
    if (level == Level.ERROR) {
      current.attempt().markLoggedError();
    }
    String shortName = loggerName.substring(loggerName.lastIndexOf('.') + 1);
    String heading =
        TIME.format(Instant.now()) + " " + StringUtils.rightPad(level.name(), 5) + " " + shortName;
    String trace = thrown == null ? "" : ExceptionUtils.getStackTrace(thrown);
    byte[] line = (heading + ": " + text + "\n" + trace).getBytes(UTF_8);
    write(line, 0, line.length);
  }

  /** The server's word to the job's author. */
  void warn(String text, @Nullable Throwable thrown) {
    line(Level.WARN, "Detent", text, thrown);
  }

  void error(String text, @Nullable Throwable thrown) {
    line(Level.ERROR, "Detent", text, thrown);
  }

  /** The job's own thread may be waiting for the end of the JVM, so it is interrupted. */
  synchronized void exited(ExitGuard.Refusal refusal) {
    Open current = open;
    if (current != null && exit == null) {
      exit = refusal;
      if (!current.worker().equals(Thread.currentThread())) {
        current.worker().interrupt();
      }
    }
  }

  synchronized void throwIfExited() {
    ExitGuard.Refusal refusal = exit;
    // A thread that outlives the attempt would keep the JAR's classes alive through its stack.
    exit = null;
    if (refusal != null) {
      throw refusal;
    }
  }

  void end() {
    Open current = requireNonNull(open);
    if (current.jar().unattributedWrites() != current.unattributedBefore()) {
      warn(
          "Output from a thread that this JAR's runs share was left out, since it may be another run's. Log from the job's own thread, or with JobContext.logger()",
          null);
    }
    synchronized (this) {
      open = null;
    }
    current.jar().attemptEnded();
  }
}
