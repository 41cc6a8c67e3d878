package dev.detent.queue;

import dev.detent.jar.JobClass;
import dev.detent.job.Job;
import dev.detent.job.JobData;
import dev.detent.job.ParamEdits;
import dev.detent.job.Sharding;
import dev.detent.run.Claim;
import dev.detent.run.Gate;
import dev.detent.run.NewChild;
import dev.detent.run.RunIds;
import dev.detent.run.RunRow;
import dev.detent.run.RunRows;
import dev.detent.run.RunState;
import dev.detent.run.Slots;
import dev.detent.shard.Parent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns runs that may start into claims, and sharded ones into parents. */
final class Starting {

  private final Locked work;
  private final ClaimPlan plan;

  Starting(Locked work, ClaimPlan plan) {
    this.work = work;
    this.plan = plan;
  }

  void start(RunRow run, Job job, @Nullable Parent parent) {
    if (parent != null) {
      int count = run.shardIndex() == null ? 0 : parent.counts().count();
      claim(
          new Claim(
              run,
              job,
              parent.plan().code(),
              work.parents().params(parent.id()),
              count,
              Slots.NONE,
              work.now(),
              streamingSince(run, job),
              null),
          Gate.ofChildren(job.id()));
      work.moved(run.id(), parent.id(), RunState.QUEUED, RunState.RUNNING);
      return;
    }
    Parent earlier = run.isParent() ? work.parents().find(run.id()).orElse(null) : null;
    Slots slots =
        new Slots(
            job.slot(),
            job.limits().concurrencyPer() == null ? 0 : run.keySlot(),
            job.mutexSlot(),
            run.line().slot());
    Claim claim =
        new Claim(
            run,
            job,
            earlier == null ? code(job) : earlier.plan().code(),
            run.params(),
            0,
            slots,
            work.now(),
            streamingSince(run, job),
            null);
    work.admission().admitted(job, run.id(), slots);
    if (earlier == null && job.sharding().isEmpty()) {
      claim(claim, job.id());
    } else {
      work.parents().open(earlier == null ? begin(claim) : earlier, claim);
      plan.parents().add(claim);
    }
  }

  private Claim withJobData(Claim claim) {
    long topLevelId = claim.run().isChild() ? claim.run().parentId() : claim.run().id();
    return claim.with(
        ParamEdits.applyTo(work.handle(), claim.job(), claim.params(), RunIds.madeAt(topLevelId)),
        JobData.stored(work.handle(), claim.job().id()));
  }

  private void claim(Claim claim, long gateId) {
    plan.claims().add(claim.job().keepsData() ? withJobData(claim) : claim);
    work.admission()
        .started(claim.job())
        .ifPresent(until -> plan.added().add(QuartzTrigger.release(gateId, until)));
  }

  /**
   * A retry gives the run a new due time, and with it a new window. A move to another node does
   * not.
   */
  private long streamingSince(RunRow run, Job job) {
    return (job.definition().streamFor() == null || run.attempt() == 0)
        ? work.now()
        : RunRows.firstStartSinceDue(work.handle(), run).orElse(work.now());
  }

  private Parent begin(Claim claim) {
    Job job = claim.job();
    Sharding.Source source = job.sharding().orElseThrow().source();
    boolean perNode = source instanceof Sharding.PerNode;
    Parent.Plan settled =
        new Parent.Plan(
            NewChild.Origin.of(claim.run(), job.name()),
            claim.code(),
            perNode,
            job.jobClass().filter(JobClass::reduces).isPresent());
    return work.parents()
        .begin(
            settled, source, perNode ? job.lane().eligible(work.admission().upNodes()) : List.of());
  }

  private static Claim.Code code(Job job) {
    return new Claim.Code(job.definition().handler(), job.jarVersion());
  }
}
