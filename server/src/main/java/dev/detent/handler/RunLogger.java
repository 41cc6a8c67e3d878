package dev.detent.handler;

import java.text.MessageFormat;
import java.util.Arrays;
import java.util.Locale;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/** The logger of a job's context. It knows its run, whichever thread calls it. */
record RunLogger(String name, RunLog log) implements System.Logger {
  @Override
  public String getName() {
    return name;
  }

  @Override
  public boolean isLoggable(Level level) {
    return level != Level.OFF && level.getSeverity() >= Level.INFO.getSeverity();
  }

  @Override
  public void log(
      Level level,
      @Nullable ResourceBundle bundle,
      @Nullable String message,
      @Nullable Throwable thrown) {
    switch (level) {
      case INFO -> log.line(org.slf4j.event.Level.INFO, name, message, thrown);
      case WARNING -> log.line(org.slf4j.event.Level.WARN, name, message, thrown);
      case ERROR -> log.line(org.slf4j.event.Level.ERROR, name, message, thrown);
      case ALL, TRACE, DEBUG, OFF -> {}
    }
  }

  @Override
  public void log(
      Level level,
      @Nullable ResourceBundle bundle,
      @Nullable String format,
      Object @Nullable ... arguments) {
    if (isLoggable(level)) {
      log(level, bundle, fill(format, arguments), (Throwable) null);
    }
  }

  private static @Nullable String fill(@Nullable String format, Object @Nullable [] arguments) {
    if (format == null || arguments == null || arguments.length == 0) {
      return format;
    }
    try {
      return new MessageFormat(format, Locale.ROOT).format(arguments);
    } catch (IllegalArgumentException e) {
      // A slip such as SLF4J's {} must not fail the job.
      return format + " " + Arrays.toString(arguments);
    }
  }
}
