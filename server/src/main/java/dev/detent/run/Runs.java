package dev.detent.run;

import dev.detent.json.Words;
import dev.detent.sql.Bulk;
import dev.detent.sql.Column;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/**
 * Writes the tables of runs and attempts. Anyone may insert a run; only the holder of the cluster's
 * lock changes one, and only where its state and attempt number still match.
 */
public final class Runs {
  /** A row was not in the state that its writer believed. The transaction must be rolled back. */
  public static final class StaleWrite extends RuntimeException {
    private static final long serialVersionUID = 1L;

    StaleWrite(int matched, int expected) {
      super("Only " + matched + " of " + expected + " runs were as expected");
    }
  }

  private static final List<Column<NewRun>> NEW_RUN =
      List.of(
          new Column<>("id", NewRun::id),
          new Column<>("namespace", run -> run.job().name().namespace()),
          new Column<>("job_name", run -> run.job().name().name()),
          new Column<>("job_id", run -> run.job().id()),
          new Column<>("schedule_id", run -> run.schedule() == null ? null : run.schedule().id()),
          new Column<>(
              "trigger_name", run -> run.schedule() == null ? null : run.schedule().triggerName()),
          new Column<>("priority", run -> run.priority().rank()),
          new Column<>("scheduled_at", NewRun::scheduledAt),
          new Column<>("due_at", NewRun::dueAt),
          new Column<>("ending", run -> run.state().ending()),
          new Column<>("reason", run -> Reason.word(run.skipped())),
          new Column<>("finished_at", run -> run.skipped() == null ? 0 : run.dueAt()),
          new Column<>("firings", NewRun::firings),
          new Column<>("params", run -> run.params().isEmpty() ? null : run.params().text()));

  private static final List<Column<Settlement>> ATTEMPT =
      List.of(
          new Column<>("run_id", settled -> settled.run().id()),
          new Column<>("number", settled -> settled.run().attempt()),
          new Column<>("node_id", settled -> settled.run().nodeId()),
          new Column<>("outcome", settled -> Words.of(settled.outcome().kind())),
          new Column<>("error", settled -> failure(settled).map(Failure::error).orElse(null)),
          new Column<>("stack", settled -> failure(settled).map(Failure::stack).orElse(null)),
          new Column<>("started_at", settled -> settled.run().attemptStartedAt()),
          new Column<>("finished_at", settled -> settled.outcome().finishedAt()));

  private Runs() {}

  public static void insert(Handle handle, List<NewRun> runs) {
    Bulk.insert(handle, "INSERT INTO run", NEW_RUN, runs);
  }

  public static List<RunRow> byIds(Handle handle, Collection<Long> ids) {
    return ids.isEmpty()
        ? List.of()
        : Bulk.select(
            handle,
            "SELECT " + RunRow.columns(false) + " FROM run r WHERE id IN " + Bulk.list(ids),
            RunRow::read);
  }

  public static Set<Long> unfinishedAmong(Handle handle, Collection<Long> ids) {
    if (ids.isEmpty()) {
      return Set.of();
    }
    return new HashSet<>(
        Bulk.select(
            handle,
            "SELECT id FROM run WHERE ending = 'none' AND id IN " + Bulk.list(ids),
            row -> row.getLong(1)));
  }

  /** The number of the attempt under way, for those of the runs that have one. */
  public static Map<Long, Integer> liveAttempts(Handle handle, Collection<Long> ids) {
    return Bulk.select(
            handle,
            "SELECT id, attempt FROM run WHERE running AND id IN " + Bulk.list(ids),
            row -> Map.entry(row.getLong(1), row.getInt(2)))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  public static List<Long> queuedOfJob(Handle handle, long jobId, long afterId, int limit) {
    return handle
        .select(
            """
            SELECT id FROM run WHERE ending = 'none' AND id > ? AND job_id = ? AND NOT running
            ORDER BY ending, id LIMIT ?
            """,
            afterId,
            jobId,
            limit)
        .mapTo(long.class)
        .list();
  }

  /** Waits for a transaction that is inserting the run to end, one way or the other. */
  public static boolean exists(Handle handle, long id) {
    return handle
        .select("SELECT id FROM run WHERE id = ? FOR UPDATE", id)
        .mapTo(long.class)
        .findOne()
        .isPresent();
  }

  public static void start(Handle handle, List<Claim> claims, long nodeId) {
    change(
        handle,
        claims,
        claim -> claim.run().id(),
        false,
        claim -> claim.run().attempt(),
        List.of(
            new Column<>("running", claim -> true),
            new Column<>("attempt", Claim::attempt),
            new Column<>("node_id", claim -> nodeId),
            new Column<>("jar_version", Claim::jarVersion),
            new Column<>(
                "started_at",
                claim -> claim.attempt() == 1 ? claim.startedAt() : claim.run().startedAt()),
            new Column<>("attempt_started_at", Claim::startedAt)));
  }

  public static void succeed(Handle handle, List<Outcome> outcomes) {
    change(
        handle,
        outcomes,
        Outcome::runId,
        true,
        Outcome::attempt,
        List.of(
            new Column<>("running", outcome -> false),
            new Column<>("ending", outcome -> RunState.SUCCEEDED.ending()),
            new Column<>("finished_at", Outcome::finishedAt),
            new Column<>("logged_errors", Outcome::loggedErrors),
            new Column<>("result", Outcome::result)));
  }

  public static void settle(Handle handle, List<Settlement> settlements) {
    change(
        handle,
        settlements,
        settled -> settled.run().id(),
        true,
        settled -> settled.outcome().attempt(),
        List.of(
            new Column<>("running", settled -> false),
            new Column<>("ending", settled -> settled.state().ending()),
            new Column<>("reason", settled -> Reason.word(settled.reason())),
            new Column<>(
                "attempt", settled -> settled.run().attempt() - (settled.counts() ? 0 : 1)),
            new Column<>("due_at", Settlement::dueAt),
            new Column<>("retries_spent", settled -> settled.spent().format()),
            new Column<>(
                "finished_at",
                settled -> settled.state().isFinished() ? settled.outcome().finishedAt() : 0L),
            new Column<>("logged_errors", settled -> settled.outcome().loggedErrors())));
    Bulk.insert(
        handle,
        "INSERT INTO attempt",
        ATTEMPT,
        settlements.stream().filter(Settlement::counts).toList());
  }

  public static void cancelQueued(Handle handle, List<RunRow> runs, long now) {
    change(
        handle,
        runs,
        RunRow::id,
        false,
        RunRow::attempt,
        List.of(
            new Column<>("ending", run -> RunState.CANCELLED.ending()),
            new Column<>("reason", run -> null),
            new Column<>("finished_at", run -> now)));
  }

  /** The fence: every change to an unfinished run goes through here. */
  private static <T> void change(
      Handle handle,
      List<T> rows,
      ToLongFunction<T> id,
      boolean wasRunning,
      Function<T, Integer> wasAttempt,
      List<Column<T>> assignments) {
    List<Column<T>> guards =
        List.of(
            new Column<>("ending", row -> RunState.QUEUED.ending()),
            new Column<>("running", row -> wasRunning),
            new Column<>("attempt", wasAttempt));
    int matched = Bulk.update(handle, "run", rows, id, assignments, guards);
    if (matched != rows.size()) {
      throw new StaleWrite(matched, rows.size());
    }
  }

  private static Optional<Failure> failure(Settlement settled) {
    return Optional.ofNullable(settled.outcome().failure());
  }
}
