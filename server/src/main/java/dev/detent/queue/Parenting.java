package dev.detent.queue;

import static java.util.Objects.requireNonNull;

import dev.detent.job.Job;
import dev.detent.job.Sharding;
import dev.detent.run.Failure;
import dev.detent.run.NewChild;
import dev.detent.run.Outcome;
import dev.detent.run.RetriesSpent;
import dev.detent.run.RunIds;
import dev.detent.run.RunRow;
import dev.detent.run.RunRows;
import dev.detent.run.RunState;
import dev.detent.run.Runs;
import dev.detent.run.Slots;
import dev.detent.shard.Children;
import dev.detent.shard.Parent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Does for parents what they need, a bounded number of rows at a time. */
public final class Parenting {
  private final QuartzTriggers triggers;
  private final Queueing queueing;

  Parenting(QuartzTriggers triggers, Queueing queueing) {
    this.triggers = triggers;
    this.queueing = queueing;
  }

  /** Stops the children that run. The rest follows when the parent is next advanced. */
  public void cancel(Locked work, Parent parent) {
    parent.cancel();
    queueing.stop(work, Children.running(work.handle(), parent));
  }

  /**
   * Takes each changed parent as far as it can go now, and returns the outcomes of those that end.
   */
  List<Outcome> advance(Locked work) {
    List<Parent> parents = work.parents().changed();
    if (parents.isEmpty()) {
      return List.of();
    }
    work.admission().load(parents.stream().map(Parent::jobId).toList());
    List<QuartzTrigger> due = new ArrayList<>();
    Map<Parent, Parent.Need> ending = new LinkedHashMap<>();
    for (Parent parent : parents) {
      Parent.Need need = need(work, parent);
      while (meet(work, parent, need)) {
        need = need(work, parent);
      }
      if (need == Parent.Need.SUCCEED || need == Parent.Need.FAIL) {
        ending.put(parent, need);
      } else if (need != Parent.Need.NOTHING) {
        due.add(QuartzTrigger.chore(parent.id()));
      }
      if (parent.wantsTurn() && parent.turnAt() == 0) {
        parent.takeTurnAt(parent.placeInLine(work.now()));
        due.add(QuartzTrigger.turn(work.lane(parent.jobId()), parent));
        work.changes().run(parent.id(), RunState.QUEUED);
      }
    }
    triggers.insert(work.handle(), due);
    Map<Long, Slots> freed = work.parents().save(List.copyOf(ending.keySet()));
    return ending.entrySet().stream()
        .map(
            end ->
                outcome(
                    work,
                    end.getKey(),
                    end.getValue(),
                    requireNonNull(freed.get(end.getKey().id()))))
        .toList();
  }

  public static Parent.Need need(Locked work, Parent parent) {
    return parent.next(
        work.admission().job(parent.jobId()).map(Job::shardPolicy).orElse(Sharding.Policy.USUAL));
  }

  /** False if it did nothing, because there is nothing to do or this transaction cannot do it. */
  private boolean meet(Locked work, Parent parent, Parent.Need need) {
    RunIds ids = work.runIds();
    boolean hasRoom = work.changes().bulkRows() < Visit.MOST_ROWS;
    switch (need) {
      case NOTHING, SUCCEED, FAIL -> {
        return false;
      }
      case CANCEL_REST -> cancel(work, parent);
      case START_STEP -> {
        if (ids == null) {
          return false;
        }
        startStep(work, parent, ids);
      }
      case MAKE_SHARDS -> {
        if (ids == null || !hasRoom) {
          return false;
        }
        List<NewChild> shards = work.parents().makeShards(parent, ids);
        Runs.insertChildren(work.handle(), shards, work.now());
        work.changes().countBulkRows(shards.size());
      }
      case REQUEUE_SHARDS, CANCEL_QUEUED -> {
        if (!hasRoom) {
          return false;
        }
        work.changes()
            .countBulkRows(
                need == Parent.Need.CANCEL_QUEUED
                    ? cancelQueued(work, parent)
                    : requeue(work, parent));
      }
    }
    return true;
  }

  private void startStep(Locked work, Parent parent, RunIds ids) {
    long id = parent.stepId();
    if (id == 0) {
      id = ids.after(parent.lastMadeId());
      NewChild.Origin origin = parent.plan().origin();
      Runs.insertChildren(
          work.handle(),
          List.of(new NewChild(id, origin, null, null, parent.stepName(), 0)),
          work.now());
      triggers.insert(
          work.handle(),
          List.of(
              QuartzTrigger.ofRun(work.lane(parent.jobId()), id, origin.priority(), work.now())));
      work.changes().run(id, RunState.QUEUED);
    } else {
      queueing.queueAgain(
          work, RunRows.byIds(work.handle(), List.of(id)), step -> RetriesSpent.NONE);
    }
    parent.queuedStep(id);
  }

  private int requeue(Locked work, Parent parent) {
    List<RunRow> shards = Children.unsuccessful(work.handle(), parent, Visit.MOST_ROWS);
    queueing.queueAgain(work, shards, shard -> RetriesSpent.NONE);
    if (shards.size() < Visit.MOST_ROWS) {
      parent.requeuedAll();
    }
    return shards.size();
  }

  private int cancelQueued(Locked work, Parent parent) {
    List<RunRow> children = Children.queued(work.handle(), parent, Visit.MOST_ROWS);
    queueing.cancel(work, children);
    if (children.isEmpty()) {
      parent.loseShards(parent.counts().queued());
    }
    return children.size();
  }

  private static Outcome outcome(Locked work, Parent parent, Parent.Need need, Slots slots) {
    Outcome.AttemptId id =
        new Outcome.AttemptId(parent.id(), parent.jobId(), parent.attempt(), 0, slots);
    long at = work.now();
    if (need == Parent.Need.FAIL
        && RunRows.byIds(work.handle(), List.of(parent.id())).stream()
            .anyMatch(RunRow::cancelRequested)) {
      return Outcome.bare(id, Outcome.Kind.CANCELLED, at);
    }
    if (need == Parent.Need.FAIL) {
      return new Outcome(
          id, Outcome.Kind.FAILED, at, null, Failure.saying(parent.whyFailed()), false);
    }
    String result =
        parent.plan().reduces()
            ? RunRows.result(work.handle(), parent.stepId()).orElse(null)
            : null;
    return new Outcome(id, Outcome.Kind.SUCCEEDED, at, result, null, false);
  }
}
