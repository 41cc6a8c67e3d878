package dev.detent.execution;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.handler.AttemptContext;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.log.AttemptLog;
import dev.detent.run.Claim;
import dev.detent.run.RunIds;
import dev.detent.secret.AttemptSecrets;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One claimed attempt on this node, from its claim to its outcome. */
public final class Attempt implements AttemptContext {
  private final Claim claim;
  private final AttemptSecrets secrets;
  private final AttemptLog log;
  private final AttemptControl control;
  private volatile boolean loggedErrors;

  Attempt(Claim claim, AttemptSecrets secrets, AttemptLog log) {
    this.claim = claim;
    this.secrets = secrets;
    this.log = log;
    this.control = new AttemptControl(claim.job().definition().failures());
  }

  Claim claim() {
    return claim;
  }

  AttemptSecrets secrets() {
    return secrets;
  }

  AttemptControl control() {
    return control;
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
  public String secret(String name) {
    return secrets.get(name);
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
  public void heartbeat() {
    control.heartbeat();
  }

  @Override
  public boolean isStopRequested() {
    return control.stopped() != null;
  }

  @Override
  public void onStop(Runnable action) {
    control.onStop(action);
  }

  @Override
  public Task task() {
    return Task.RUN;
  }

  @Override
  public @Nullable ShardPlace shard() {
    return null;
  }

  @Override
  public List<ShardResult> nextResults() {
    return List.of();
  }

  @Override
  public @Nullable String checkpoint() {
    return null;
  }

  @Override
  public void saveCheckpoint(String json) {
    throw new UnsupportedOperationException("The engine stores no checkpoints");
  }

  @Override
  public void progress(double fraction) {}

  @Override
  public boolean mayTakeBatch() {
    return !isStopRequested();
  }
}
