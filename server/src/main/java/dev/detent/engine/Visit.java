package dev.detent.engine;

import dev.detent.cluster.ClusterClock;
import dev.detent.cluster.NodeState;
import dev.detent.cluster.Nodes;
import dev.detent.job.Jobs;
import dev.detent.run.Claim;
import dev.detent.run.NodeClaims;
import dev.detent.run.Outcome;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One transaction under the cluster's lock: settle, fire, claim. Each step is a few statements. */
final class Visit {
  /** Bulk work beyond these goes on in the next visit, so that the lock keeps changing hands. */
  static final int MOST_ROWS = 1_000;

  static final int MOST_CHARACTERS = 4 * 1024 * 1024;

  private static final Logger log = LoggerFactory.getLogger(Visit.class);

  /**
   * What the node brings.
   *
   * @param owned the runs that it has claimed and not settled
   * @param workers how many runs it can start once the outcomes are settled
   * @param singly whether the last visit failed for a reason that may lie in an outcome
   */
  record Errand(
      long number,
      Member member,
      List<Outcome> outcomes,
      Set<Long> owned,
      int workers,
      List<Long> silentNodes,
      boolean singly) {}

  /** What it takes away. */
  record Result(Errand errand, List<Claim> claims, Changes changes) {}

  /** The others have declared this node dead. The visit is rolled back. */
  static final class DeclaredDead extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final QuartzTriggers triggers;
  private final Nodes nodes;
  private final ClusterClock clock;
  private final Settling settling;
  private final Firing firing;
  private final Claiming claiming;

  Visit(Jobs jobs, QuartzTriggers triggers, Nodes nodes, ClusterClock clock) {
    this.triggers = triggers;
    this.nodes = nodes;
    this.clock = clock;
    this.settling = new Settling(jobs, triggers);
    this.firing = new Firing(jobs, triggers);
    this.claiming = new Claiming(jobs, triggers);
  }

  /** Needs no lock. */
  Heads look(Handle handle) {
    long askedAt = System.nanoTime();
    Heads heads = triggers.heads(handle);
    clock.observe(heads.now(), askedAt);
    return heads;
  }

  Result run(Handle handle, Errand errand) {
    Changes changes = new Changes();
    long nodeId = errand.member.nodeId();
    List<Claim> claims = List.of();
    if (errand.singly && !errand.outcomes.isEmpty()) {
      settling.settleSingly(handle, errand.outcomes, changes);
    } else {
      Heads heads = look(handle);
      settling.settle(handle, errand.outcomes, changes);
      recover(handle, errand.silentNodes, heads.now(), changes);
      if (heads.schedules() <= heads.now()) {
        firing.fire(handle, heads.now(), errand.member.runIds(), changes);
      }
      if (heads.releases() <= heads.now()) {
        claiming.release(handle, heads.now(), changes);
      }
      claims = claiming.claim(handle, heads, errand.workers, nodeId, changes);
    }
    if (!errand.outcomes.isEmpty() || !claims.isEmpty()) {
      Set<Long> owned = new HashSet<>(errand.owned);
      errand.outcomes.forEach(outcome -> owned.remove(outcome.runId()));
      claims.forEach(claim -> owned.add(claim.run().id()));
      if (!NodeClaims.record(handle, nodeId, errand.number, owned)) {
        throw new DeclaredDead();
      }
    }
    return new Result(errand, claims, changes);
  }

  /** Takes over the runs of those nodes that are still silent. */
  void recover(Handle handle, List<Long> nodeIds, long now, Changes changes) {
    for (long id : nodeIds) {
      nodes
          .declareDead(handle, id)
          .ifPresent(
              state -> {
                Outcome.Kind cause =
                    state == NodeState.DRAINING ? Outcome.Kind.DRAINED : Outcome.Kind.NODE_LOST;
                int attempts = settling.takeOver(handle, id, cause, now, changes);
                log.warn("Node {} is dead. Taking over its {} attempts", id, attempts);
              });
    }
  }

  void leave(Handle handle, long nodeId, long now) {
    settling.takeOver(handle, nodeId, Outcome.Kind.DRAINED, now, new Changes());
    nodes.markDown(handle, nodeId, false);
  }
}
