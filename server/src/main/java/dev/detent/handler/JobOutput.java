package dev.detent.handler;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.spi.FilterReply;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.slf4j.bridge.SLF4JBridgeHandler;

/**
 * Parts job code's output from the server's. {@code System.Logger} leads to java.util.logging, that
 * and Log4j to SLF4J, and SLF4J to Logback, where each event goes to a run's log or to the
 * server's.
 */
public final class JobOutput {
  private record Streams(PrintStream out, PrintStream err) {}

  private static volatile @Nullable Streams routed;

  private JobOutput() {}

  /** Call it before anything logs. Further calls do nothing. */
  public static synchronized void install() {
    if (routed != null) {
      return;
    }
    routeLogback((LoggerContext) LoggerFactory.getILoggerFactory());
    // Spring Boot would set up the Logback in its JAR, and fail on finding SLF4J bound to another.
    System.setProperty("org.springframework.boot.logging.LoggingSystem", "none");
    SLF4JBridgeHandler.removeHandlersForRootLogger();
    SLF4JBridgeHandler.install();
    routed = new Streams(new RoutedStream(System.out), new RoutedStream(System.err));
    restoreStreams();
  }

  /** A job that calls {@code System.setOut} would otherwise take every later run's output. */
  static void restoreStreams() {
    Streams streams = routed;
    if (streams != null) {
      System.setOut(streams.out);
      System.setErr(streams.err);
    }
  }

  private static void routeLogback(LoggerContext logback) {
    Logger root = logback.getLogger(Logger.ROOT_LOGGER_NAME);
    List<Appender<ILoggingEvent>> serverLog = new ArrayList<>();
    root.iteratorForAppenders().forEachRemaining(serverLog::add);
    Router router = new Router(serverLog);
    router.setContext(logback);
    router.start();
    root.addAppender(router);
    for (Appender<ILoggingEvent> appender : serverLog) {
      root.detachAppender(appender);
      if (appender instanceof ConsoleAppender<ILoggingEvent> terminal) {
        // Left alone, it would look up the stream for each line, and find the routed one.
        terminal.setOutputStream(
            CloseShieldOutputStream.wrap(
                terminal.getTarget().equals("System.err") ? System.err : System.out));
      }
    }
    logback.addTurboFilter(new JobLevels());
  }

  /** Null for the server's own lines, which it may also write on a job's thread. */
  private static @Nullable RunLog logFor(String loggerName) {
    return loggerName.startsWith("dev.detent.") ? null : JobThreads.currentLog();
  }

  /** Job code logs at INFO and above, whatever levels the server sets for its own libraries. */
  private static final class JobLevels extends TurboFilter {
    @Override
    public FilterReply decide(
        Marker marker,
        Logger logger,
        Level level,
        String format,
        Object[] arguments,
        Throwable thrown) {
      boolean wantedInRuns = level.isGreaterOrEqual(Level.INFO);
      if (wantedInRuns == level.isGreaterOrEqual(logger.getEffectiveLevel())
          || logFor(logger.getName()) == null) {
        return FilterReply.NEUTRAL;
      }
      return wantedInRuns ? FilterReply.ACCEPT : FilterReply.DENY;
    }
  }

  private static final class Router extends UnsynchronizedAppenderBase<ILoggingEvent> {
    private final List<Appender<ILoggingEvent>> serverLog;

    Router(List<Appender<ILoggingEvent>> serverLog) {
      this.serverLog = serverLog;
    }

    @Override
    protected void append(ILoggingEvent event) {
      RunLog log = logFor(event.getLoggerName());
      if (log == null) {
        serverLog.forEach(appender -> appender.doAppend(event));
      } else if (log == RunLog.NOWHERE) {
        JobThreads.reportUnattributed();
      } else {
        log.line(
            org.slf4j.event.Level.valueOf(event.getLevel().toString()),
            event.getLoggerName(),
            event.getFormattedMessage(),
            event.getThrowableProxy() instanceof ThrowableProxy proxy
                ? proxy.getThrowable()
                : null);
      }
    }
  }
}
