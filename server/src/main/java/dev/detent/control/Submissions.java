package dev.detent.control;

import dev.detent.job.Jobs;
import dev.detent.loop.Loop;
import dev.detent.problem.Problem;
import dev.detent.queue.QuartzTriggers;
import dev.detent.run.RunIds;
import dev.detent.run.RunRows;
import dev.detent.sql.Connections;
import dev.detent.sql.Database;
import dev.detent.sql.SqlFailures;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Trigger-now. Requests that arrive together share a commit; a lone one waits for no timer. */
public final class Submissions implements AutoCloseable {
  /** Enough for a race over an idempotency key and a cut connection in one batch. */
  private static final int TRIES = 3;

  /** What it needs of the node that it runs on. */
  public record Host(Supplier<RunIds> runIds, BooleanSupplier anyNodeUp, Runnable onWorkDue) {}

  private record Waiting(Submission submission, CompletableFuture<Submission.Accepted> answer) {}

  private final Database database;
  private final Connections connection;
  private final Jobs jobs;
  private final QuartzTriggers triggers;
  private final Host host;
  private final InstantSource clock;

  private final QueueCap cap = new QueueCap();
  private final BlockingQueue<Waiting> queue = new LinkedBlockingQueue<>();
  private final Loop loop = new Loop("submissions", Duration.ofMinutes(1), this::storeWaiting);

  /** Written whole, but its commit was not confirmed. */
  private @Nullable SubmissionBatch inDoubt;

  public Submissions(
      Database database, Jobs jobs, QuartzTriggers triggers, InstantSource clock, Host host) {
    this.connection = database.reserve("submissions");
    this.jobs = jobs;
    this.triggers = triggers;
    this.host = host;
    this.database = database;
    this.clock = clock;

    loop.start();
  }

  /** Returns once the runs are committed. */
  public Submission.Accepted submit(Submission submission) {
    database.checkReachable();
    Waiting waiting = new Waiting(submission, new CompletableFuture<>());
    queue.add(waiting);
    loop.wake();
    try {
      while (!isDoneSoon(waiting.answer)) {
        withdrawIfDatabaseIsAway(waiting);
      }
      return waiting.answer.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Problem problem ? problem : e;
    }
  }

  @Override
  public void close() {
    loop.close();
  }

  private static boolean isDoneSoon(CompletableFuture<Submission.Accepted> answer) {
    try {
      answer.get(500, TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException | InterruptedException e) {
      // Only the waiting is wanted here. The caller must hear the real answer.
    }
    return answer.isDone();
  }

  /** The batch ahead of it may hang until its socket times out. */
  private void withdrawIfDatabaseIsAway(Waiting waiting) {
    try {
      database.checkReachable();
    } catch (Problem away) {
      if (queue.remove(waiting)) {
        throw away;
      }
    }
  }

  private void storeWaiting() {
    List<Waiting> waiting = new ArrayList<>();
    queue.drainTo(waiting);
    try {
      while (!waiting.isEmpty()) {
        SubmissionBatch batch = store(waiting.stream().map(Waiting::submission).toList());
        long now = clock.millis();
        if (batch.runs().stream().anyMatch(run -> run.dueAt() <= now)) {
          host.onWorkDue.run();
        }
        List<Waiting> answered = waiting.subList(0, batch.answers().size());
        Iterator<SubmissionBatch.Answer> answers = batch.answers().iterator();
        answered.forEach(each -> deliver(each, answers.next()));
        answered.clear();
      }
    } catch (RuntimeException | Error e) {
      waiting.forEach(each -> each.answer.completeExceptionally(e));
    }
  }

  private SubmissionBatch store(List<Submission> submissions) {
    inDoubt = null;
    for (int tries = 1; ; tries++) {
      try {
        return connection.transaction(handle -> storeUnlessCommitted(handle, submissions));
      } catch (RuntimeException e) {
        if (inDoubt != null && tries == TRIES) {
          throw Problem.unavailable(
              "The database went away before it confirmed the request, which may or may not have"
                  + " been accepted. With an Idempotency-Key it is safe to repeat.",
              e);
        }
        if (tries == TRIES || (inDoubt == null && !SqlFailures.isDuplicateKey(e))) {
          throw e;
        }
      }
    }
  }

  private SubmissionBatch storeUnlessCommitted(Handle handle, List<Submission> submissions) {
    SubmissionBatch earlier = inDoubt;
    if (earlier != null
        && !earlier.runs().isEmpty()
        && RunRows.exists(handle, earlier.runs().get(0).id())) {
      return earlier;
    }
    inDoubt = null;
    SubmissionBatch batch =
        new SubmissionBatch(
                handle, jobs, cap, host.runIds.get(), clock.millis(), host.anyNodeUp.getAsBoolean())
            .store(submissions, triggers);
    inDoubt = batch;
    return batch;
  }

  private static void deliver(Waiting waiting, SubmissionBatch.Answer answer) {
    if (answer.refusal() != null) {
      waiting.answer.completeExceptionally(answer.refusal());
    } else {
      waiting.answer.complete(answer.accepted());
    }
  }
}
