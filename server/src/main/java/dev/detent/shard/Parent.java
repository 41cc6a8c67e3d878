package dev.detent.shard;

import dev.detent.job.Breaker;
import dev.detent.job.Sharding;
import dev.detent.run.Claim;
import dev.detent.run.NewChild;
import dev.detent.run.RunState;
import org.jspecify.annotations.Nullable;

/**
 * Where a run with children stands, during one transaction. It only counts and decides, and asks no
 * database.
 *
 * <p>Shards are made a batch at a time, and then wait without a trigger until the parent releases
 * them.
 */
public final class Parent {
  public static final String SPLIT_STEP = "split";
  public static final String REDUCE_STEP = "reduce";

  /** What was settled when the run began. */
  public record Plan(NewChild.Origin origin, Claim.Code code, boolean perNode, boolean reduces) {}

  /** What the parent needs done. */
  public enum Need {
    NOTHING,
    MAKE_SHARDS,
    REQUEUE_SHARDS,
    START_STEP,
    CANCEL_REST,
    CANCEL_QUEUED,
    SUCCEED,
    FAIL
  }

  enum Phase {
    SPLITTING,
    SHARDING,
    REQUEUING,
    REDUCING,
    CANCELLING,
    ENDED,
    /** It had ended, and is queued again only for the shards that were retried singly. */
    RESUMING
  }

  // Not private, because Parents reads and writes them as columns.
  final Plan plan;
  int attempt;
  Phase phase = Phase.SPLITTING;
  @Nullable ShardCounts counts;
  int made;
  long lastMadeId;
  long releasedThrough;
  int waiting;
  long stepId;
  @Nullable RunState stepState;
  boolean mayCompensate = true;
  Breaker.Evidence evidence = Breaker.Evidence.NONE;
  long turnAt;

  private boolean shardJustFailed;
  private boolean windowFull;
  private long openedFor;

  Parent(Plan plan) {
    this.plan = plan;
  }

  public long id() {
    return plan.origin.id();
  }

  public long jobId() {
    return plan.origin.jobId();
  }

  public Plan plan() {
    return plan;
  }

  public int attempt() {
    return attempt;
  }

  public ShardCounts counts() {
    return counts == null ? ShardCounts.allQueued(0) : counts;
  }

  public int made() {
    return made;
  }

  public long lastMadeId() {
    return lastMadeId;
  }

  public long releasedThrough() {
    return releasedThrough;
  }

  /** The split or the reduce step; 0 before it is made. */
  public long stepId() {
    return stepId;
  }

  public String stepName() {
    return counts == null ? SPLIT_STEP : REDUCE_STEP;
  }

  public boolean isSplitStep(long childId) {
    return counts == null && childId == stepId;
  }

  /** False once a child has failed in a way that must not be repeated unasked. */
  public boolean mayCompensate() {
    return mayCompensate;
  }

  public long turnAt() {
    return turnAt;
  }

  public boolean isCancelling() {
    return phase == Phase.CANCELLING;
  }

  public boolean isSharding() {
    return phase == Phase.SHARDING;
  }

  public boolean hasWaitingShards() {
    return waiting > 0;
  }

  /** Whether a queued child has yet to be released. */
  boolean holdsBack(long childId) {
    return childId != stepId && childId > releasedThrough;
  }

  /** The shards that were released and have not finished. */
  public int released() {
    return counts().unfinished() - waiting - (counts().count() - made);
  }

  public boolean wantsTurn() {
    return isSharding() && waiting > 0 && !windowFull;
  }

  /** The one place that decides it. */
  public Need next(Sharding.Policy policy) {
    ShardCounts shards = counts();
    boolean tooManyFailed = shards.failures() > policy.tolerate();
    if (isSharding()
        && shardJustFailed
        && tooManyFailed
        && policy.onFailure() == Sharding.OnFailure.CANCEL) {
      return Need.CANCEL_REST;
    }
    if (made < shards.count()) {
      return Need.MAKE_SHARDS;
    }
    boolean noneRan = shards.count() > 0 && shards.skipped() == shards.count();
    return switch (phase) {
      case ENDED, RESUMING -> Need.NOTHING;
      case REQUEUING -> Need.REQUEUE_SHARDS;
      case SPLITTING, REDUCING -> stepState == null ? Need.START_STEP : afterStep(stepState);
      case SHARDING -> {
        if (shards.unfinished() > 0) {
          yield Need.NOTHING;
        }
        if (tooManyFailed || noneRan) {
          yield Need.FAIL;
        }
        yield plan.reduces ? Need.START_STEP : Need.SUCCEED;
      }
      case CANCELLING -> {
        if (shards.queued() > 0 || stepState == RunState.QUEUED) {
          yield Need.CANCEL_QUEUED;
        }
        if (shards.running() > 0 || stepState == RunState.RUNNING) {
          yield Need.NOTHING;
        }
        // All of the work may have been done before the stop arrived.
        boolean done =
            plan.reduces
                ? stepState == RunState.SUCCEEDED
                : (counts != null && shards.succeeded() == shards.count());
        yield done ? Need.SUCCEED : Need.FAIL;
      }
    };
  }

  public String whyFailed() {
    ShardCounts shards = counts();
    if (stepState != null) {
      return "Its " + stepName() + " step did not succeed";
    }
    return "Of %d shards, %d succeeded, %d failed, %d were cancelled and %d were skipped"
        .formatted(
            shards.count(),
            shards.succeeded(),
            shards.failed(),
            shards.cancelled(),
            shards.skipped());
  }

  /** Begins an attempt. After a single shard was retried, the other failures stay as they are. */
  void open(int number, long dueAt) {
    attempt = number;
    openedFor = dueAt;
    if (phase == Phase.RESUMING) {
      phase = Phase.SHARDING;
    } else if (phase == Phase.ENDED) {
      phase = counts == null ? Phase.SPLITTING : Phase.REQUEUING;
      mayCompensate = true;
    } else {
      return;
    }
    stepState = null;
    evidence = Breaker.Evidence.NONE;
  }

  void knowShards(int count) {
    counts = ShardCounts.allQueued(count);
    stepId = 0;
    stepState = null;
    if (phase == Phase.SPLITTING) {
      phase = Phase.SHARDING;
    }
  }

  public void madeShards(int shards, long lastId) {
    made += shards;
    waiting += shards;
    lastMadeId = lastId;
  }

  public void requeuedAll() {
    phase = Phase.SHARDING;
  }

  public void queuedStep(long id) {
    stepId = id;
    stepState = RunState.QUEUED;
    phase = counts == null ? Phase.SPLITTING : Phase.REDUCING;
  }

  public void release(long childId) {
    releasedThrough = childId;
    waiting--;
  }

  /** Its first turn keeps the place in the queue that the run had. */
  public long placeInLine(long now) {
    return openedFor == 0 ? now : openedFor;
  }

  public void takeTurnAt(long time) {
    turnAt = time;
  }

  /** It has released as many as it may, and wants no turn until one of them has finished. */
  public void pauseReleasing() {
    windowFull = true;
  }

  public void moved(long childId, RunState from, RunState to) {
    if (childId == stepId) {
      stepState = to;
      return;
    }
    counts = counts().moved(from, to, 1);
    if (holdsBack(childId)) {
      waiting += (to == RunState.QUEUED ? 1 : 0) - (from == RunState.QUEUED ? 1 : 0);
    }
    shardJustFailed |= to == RunState.FAILED || to == RunState.CANCELLED;
    windowFull &= !to.isFinished();
  }

  /** For rows that were deleted behind its back, which it would otherwise wait for for ever. */
  public void loseShards(int shards) {
    counts = counts().moved(RunState.QUEUED, RunState.CANCELLED, shards);
    waiting = 0;
    stepState = stepState == RunState.QUEUED ? RunState.CANCELLED : stepState;
  }

  public int waiting() {
    return waiting;
  }

  public void ruleOutCompensation() {
    mayCompensate = false;
  }

  public void cancel() {
    phase = Phase.CANCELLING;
  }

  public void resume() {
    phase = Phase.RESUMING;
  }

  public boolean isResuming() {
    return phase == Phase.RESUMING;
  }

  /** What its failure says to the breaker: the gravest of what its children's failures said. */
  public Breaker.Evidence evidence() {
    return evidence;
  }

  public void childFailed(Breaker.Evidence said, boolean compensable) {
    mayCompensate &= compensable;
    if (evidence != Breaker.Evidence.FAILED && said != Breaker.Evidence.NONE) {
      evidence = said;
    }
  }

  public void end() {
    phase = Phase.ENDED;
    releasedThrough = 0;
    turnAt = 0;
  }

  private static Need afterStep(RunState state) {
    if (!state.isFinished()) {
      return Need.NOTHING;
    }
    return state == RunState.SUCCEEDED ? Need.SUCCEED : Need.FAIL;
  }
}
