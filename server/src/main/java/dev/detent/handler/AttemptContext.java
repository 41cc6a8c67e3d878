package dev.detent.handler;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a handler knows of the attempt that it runs, and what it may tell the engine. */
public interface AttemptContext {
  String runId();

  int attempt();

  String namespace();

  String job();

  /** Null for a run that was asked for. */
  @Nullable String trigger();

  Instant scheduledAt();

  Instant startedAt();

  ObjectNode params();

  /** Appends raw text to the run's log. Thread-safe, and ignored after the attempt has ended. */
  void log(byte[] utf8, int offset, int length);

  /** Notes that job code logged at error level. */
  void markLoggedError();

  void heartbeat();

  boolean isStopRequested();

  /**
   * Runs the action on another thread when the attempt is told to stop, at once if it already was.
   * The engine also interrupts the worker thread.
   */
  void onStop(Runnable action);
}
