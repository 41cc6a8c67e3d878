package dev.detent.control;

import dev.detent.json.Words;
import dev.detent.problem.Problem;
import dev.detent.queue.Editor;
import dev.detent.queue.Locked;
import dev.detent.queue.QuartzTrigger;
import dev.detent.queue.QuartzTriggers;
import dev.detent.queue.Releasing;
import dev.detent.queue.Visit;
import dev.detent.run.PendingCompensations;
import dev.detent.run.RetriesSpent;
import dev.detent.run.RunFilter;
import dev.detent.run.RunIds;
import dev.detent.run.RunQueries;
import dev.detent.run.RunRow;
import dev.detent.run.RunRows;
import dev.detent.run.RunState;
import dev.detent.run.Runs;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Cancels runs, and queues finished ones again. It works from any node. */
public final class RunEdits {
  private final Editor editor;
  private final QuartzTriggers triggers;
  private final Releasing releasing;
  private final RunQueries queries;

  public RunEdits(Editor editor, QuartzTriggers triggers, RunQueries queries) {
    this.editor = editor;
    this.triggers = triggers;
    this.releasing = new Releasing(triggers);
    this.queries = queries;
  }

  /**
   * A queued run ends at once. A running one ends when its attempt has stopped. One that awaits
   * compensation stays failed.
   */
  public void cancel(String namespace, long id) {
    editor.run(
        work -> {
          RunRow run = RunRows.get(work.handle(), namespace, id);
          if (run.state().isFinished()) {
            if (PendingCompensations.remove(work.handle(), List.of(id)) == 0) {
              throw wrongState(run, "has finished, and cannot be cancelled");
            }
          } else if (run.state() == RunState.QUEUED) {
            cancelQueued(work, List.of(run));
            // It may have been let through for a free slot, which the next in line now gets.
            releasing.request(work, run.jobId());
          } else {
            Runs.requestCancel(work.handle(), run);
            triggers.insert(work.handle(), List.of(QuartzTrigger.stop(run)));
          }
        });
  }

  /** A failed or cancelled run gets further attempts, with all its budgets whole again. */
  public void retry(String namespace, long id) {
    editor.run(
        work -> {
          RunRow run = RunRows.get(work.handle(), namespace, id);
          if (run.state() != RunState.FAILED && run.state() != RunState.CANCELLED) {
            throw wrongState(run, "cannot be retried: only a failed or cancelled run can");
          }
          if (work.admission().job(run.jobId()).isEmpty()) {
            throw Problem.conflict(
                "Run " + RunIds.format(id) + " cannot be retried: its job was deleted");
          }
          queueAgain(work, List.of(run), unused -> RetriesSpent.NONE);
        });
  }

  /**
   * Retries each failed run that matches, once, and returns how many. It passes over deleted jobs.
   */
  public int retryFailed(RunFilter filter, boolean dryRun) {
    int count = 0;
    List<Long> page = queries.ids(filter, Long.MAX_VALUE, Visit.MOST_ROWS);
    while (!page.isEmpty()) {
      List<Long> ids = page;
      count +=
          editor.call(
              work -> {
                List<RunRow> runs = failedWithJob(work, ids);
                if (!dryRun) {
                  queueAgain(work, runs, unused -> RetriesSpent.NONE);
                }
                return runs.size();
              });
      page = queries.ids(filter, ids.get(ids.size() - 1), Visit.MOST_ROWS);
    }
    return count;
  }

  /**
   * Only so that they show as cancelled at once: the claim cancels any that this does not reach.
   */
  void cancelQueuedOfDeleted(long jobId) {
    for (long after = 0; ; ) {
      long from = after;
      List<Long> ids =
          editor.read(handle -> RunRows.queuedOfJob(handle, jobId, from, Visit.MOST_ROWS));
      if (ids.isEmpty()) {
        return;
      }
      editor.run(
          work ->
              cancelQueued(
                  work,
                  RunRows.byIds(work.handle(), ids).stream()
                      .filter(run -> run.state() == RunState.QUEUED)
                      .toList()));
      after = ids.get(ids.size() - 1);
    }
  }

  public static List<RunRow> failedWithJob(Locked work, List<Long> ids) {
    List<RunRow> runs = RunRows.byIds(work.handle(), ids);
    work.admission().load(runs.stream().map(RunRow::jobId).toList());
    return runs.stream()
        .filter(
            run -> run.state() == RunState.FAILED && work.admission().job(run.jobId()).isPresent())
        .toList();
  }

  public void queueAgain(Locked work, List<RunRow> runs, Function<RunRow, RetriesSpent> spent) {
    Runs.queueAgain(work.handle(), runs, spent, work.now());
    triggers.insert(
        work.handle(),
        runs.stream()
            .map(run -> QuartzTrigger.ofRun(run.id(), run.priority(), work.now()))
            .toList());
  }

  private void cancelQueued(Locked work, List<RunRow> runs) {
    Runs.cancelQueued(work.handle(), runs, work.now());
    triggers.delete(
        work.handle(),
        runs.stream()
            .flatMap(run -> Stream.of(QuartzTrigger.of(run), QuartzTrigger.held(run)))
            .toList());
    runs.forEach(run -> work.changes().run(run.id(), RunState.CANCELLED));
  }

  private static Problem wrongState(RunRow run, String complaint) {
    return Problem.conflict(
        "Run %s %s. Its state is %s."
            .formatted(RunIds.format(run.id()), complaint, Words.of(run.state())));
  }
}
