package dev.detent.execution;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.handler.AttemptContext;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.log.AttemptLog;
import dev.detent.loop.Threads;
import dev.detent.run.Claim;
import dev.detent.run.Outcome;
import dev.detent.run.RunIds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** One claimed attempt on this node, from its claim to its outcome. */
public final class Attempt implements AttemptContext {
  private static final Executor STOPPERS = Executors.newCachedThreadPool(Threads.named("stop"));

  private final Claim claim;
  private final AttemptLog log;
  private final List<Runnable> stopActions = new ArrayList<>(0);
  private @Nullable Thread worker;
  private volatile Outcome.@Nullable Kind stopCause;
  private volatile boolean loggedErrors;
  private boolean begun;
  private boolean codeEnded;

  Attempt(Claim claim, AttemptLog log) {
    this.claim = claim;
    this.log = log;
  }

  public Claim claim() {
    return claim;
  }

  /**
   * Asks the job's code to stop. Whatever it then returns, the attempt ends with this cause, since
   * it may have cut its work short. The first cause counts, and none once the code has ended.
   */
  public synchronized void stop(Outcome.Kind cause) {
    if (stopCause != null || codeEnded) {
      return;
    }
    stopCause = cause;
    stopActions.forEach(STOPPERS::execute);
    if (worker != null) {
      worker.interrupt();
    }
  }

  /** False if it was stopped before it began. */
  synchronized boolean beginCode() {
    worker = Thread.currentThread();
    begun = stopCause == null;
    return begun;
  }

  synchronized boolean hasBegun() {
    return begun;
  }

  /** Returns why it was stopped, if it was, and leaves the thread clean for the next attempt. */
  synchronized Outcome.@Nullable Kind endCode() {
    codeEnded = true;
    worker = null;
    Thread.interrupted();
    return stopCause;
  }

  /** Waits until the log is stored, and returns whether errors were logged. */
  boolean closeLog() {
    log.close();
    return loggedErrors;
  }

  @Override
  public String runId() {
    return RunIds.format(claim.run().id());
  }

  @Override
  public int attempt() {
    return claim.attempt();
  }

  @Override
  public String namespace() {
    return claim.job().name().namespace();
  }

  @Override
  public String job() {
    return claim.job().name().name();
  }

  @Override
  public @Nullable String trigger() {
    return claim.run().trigger();
  }

  @Override
  public Instant scheduledAt() {
    return Instant.ofEpochMilli(claim.run().scheduledAt());
  }

  @Override
  public Instant startedAt() {
    return Instant.ofEpochMilli(claim.startedAt());
  }

  @Override
  public ObjectNode params() {
    String text = claim.run().params();
    return text == null ? Json.object() : Fields.of(Json.parse(text)).json();
  }

  @Override
  public void log(byte[] utf8, int offset, int length) {
    log.append(utf8, offset, length);
  }

  @Override
  public void markLoggedError() {
    loggedErrors = true;
  }

  @Override
  public void heartbeat() {}

  @Override
  public boolean isStopRequested() {
    return stopCause != null;
  }

  @Override
  public synchronized void onStop(Runnable action) {
    if (stopCause == null) {
      stopActions.add(action);
    } else {
      STOPPERS.execute(action);
    }
  }
}
