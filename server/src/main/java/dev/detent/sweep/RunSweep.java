package dev.detent.sweep;

import dev.detent.cluster.Nodes;
import dev.detent.health.Repair;
import dev.detent.job.Job;
import dev.detent.queue.Editor;
import dev.detent.queue.Locked;
import dev.detent.queue.QuartzTrigger;
import dev.detent.queue.QuartzTriggers;
import dev.detent.queue.Releasing;
import dev.detent.queue.Settling;
import dev.detent.queue.Visit;
import dev.detent.run.NodeClaims;
import dev.detent.run.Outcome;
import dev.detent.run.RunRow;
import dev.detent.run.RunRows;
import dev.detent.run.RunState;
import dev.detent.sql.Bulk;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * The retry sweeper's look at unfinished runs: each needs a trigger, or an attempt that a node
 * owns.
 */
final class RunSweep {
  private static final int PAGE = 5_000;

  /** One statement, so that a run and its trigger are seen at the same moment. */
  private static final String SUSPECTS =
      """
      SELECT /*+ INDEX(r %%s) */ r.id, r.running, NOT r.running AND NOT %s AND NOT %s FROM run r
      WHERE r.ending = 'none' AND %%s
      """
          .formatted(
              QuartzTriggers.exists(
                  "'" + QuartzTrigger.POOL + "'", "r.priority", "r.due_at", "r.id"),
              QuartzTriggers.exists(
                  "CONCAT('" + QuartzTrigger.HELD + "', r.job_id)",
                  "r.priority",
                  "r.due_at",
                  "r.id"));

  private record Seen(long id, boolean running, boolean lacksTrigger) {}

  private final Editor editor;
  private final QuartzTriggers triggers;
  private final Nodes nodes;
  private final Settling settling;
  private long after;

  RunSweep(Editor editor, QuartzTriggers triggers, Nodes nodes) {
    this.editor = editor;
    this.triggers = triggers;
    this.nodes = nodes;
    this.settling = new Settling(triggers, new Releasing(triggers));
  }

  List<Repair> next() {
    List<Seen> page =
        editor.read(
            handle ->
                see(
                    handle,
                    "run_by_ending",
                    "r.id > " + after + " ORDER BY r.ending, r.id LIMIT " + PAGE));
    List<Long> suspects =
        editor.read(handle -> suspects(handle, page)).stream().limit(Visit.MOST_ROWS).toList();
    if (suspects.size() == Visit.MOST_ROWS) {
      after = suspects.get(suspects.size() - 1);
    } else {
      after = page.size() < PAGE ? 0 : page.get(PAGE - 1).id;
    }
    // Most suspects have merely finished since the page was read.
    if (suspects.isEmpty() || editor.read(handle -> stillSuspect(handle, suspects)).isEmpty()) {
      return List.of();
    }
    return editor.call(
        work -> mend(work, RunRows.byIds(work.handle(), stillSuspect(work.handle(), suspects))));
  }

  private List<Repair> mend(Locked work, List<RunRow> runs) {
    Set<Long> live =
        nodes.live(work.handle()).stream().map(Nodes.Peer::id).collect(Collectors.toSet());
    // A live node without a row of claims may really be running them. It will find out and rejoin.
    List<RunRow> unowned =
        runs.stream()
            .filter(run -> run.state() == RunState.RUNNING)
            .filter(
                run ->
                    !live.contains(run.nodeId())
                        || NodeClaims.lastVisit(work.handle(), run.nodeId()).isPresent())
            .toList();
    settling.settleWithoutNode(work, unowned, Outcome.Kind.NODE_LOST);
    // The triggers of a job that cannot be read are postponed, not lost.
    List<RunRow> forgotten =
        runs.stream()
            .filter(run -> run.state() == RunState.QUEUED)
            .filter(run -> work.admission().job(run.jobId()).map(Job::isReadable).orElse(true))
            .toList();
    triggers.insert(work.handle(), forgotten.stream().map(QuartzTrigger::of).toList());
    return Stream.concat(
            Repair.byJob(Repair.Kind.RUN_WITHOUT_NODE, unowned.stream().map(RunRow::jobId)),
            Repair.byJob(Repair.Kind.RUN_WITHOUT_TRIGGER, forgotten.stream().map(RunRow::jobId)))
        .toList();
  }

  private static List<Long> stillSuspect(Handle handle, List<Long> ids) {
    return suspects(handle, see(handle, "PRIMARY", "r.id IN " + Bulk.list(ids)));
  }

  private static List<Long> suspects(Handle handle, List<Seen> runs) {
    Set<Long> owned =
        runs.stream().anyMatch(Seen::running) ? NodeClaims.all(handle).keySet() : Set.of();
    return runs.stream()
        .filter(run -> run.running ? !owned.contains(run.id) : run.lacksTrigger)
        .map(Seen::id)
        .toList();
  }

  private static List<Seen> see(Handle handle, String index, String condition) {
    return Bulk.select(
        handle,
        SUSPECTS.formatted(index, condition),
        row -> new Seen(row.getLong(1), row.getBoolean(2), row.getBoolean(3)));
  }
}
