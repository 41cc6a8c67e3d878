package dev.detent.engine;

import dev.detent.cluster.ClusterClock;
import dev.detent.cluster.NodeProfile;
import dev.detent.cluster.NodeState;
import dev.detent.cluster.Nodes;
import dev.detent.run.NodeClaims;
import dev.detent.run.RunIds;
import dev.detent.sql.Connections;
import dev.detent.sql.Database;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This node's place in the cluster: joining, checking in, and knowing whether it may still run
 * jobs.
 */
final class Membership {
  static final Duration CHECK_IN_INTERVAL = Duration.ofSeconds(1);

  /**
   * Short of {@link Nodes#DEAD_AFTER}, which leaves attempts time to stop before others take over.
   */
  private static final Duration LEASE = Duration.ofSeconds(7);

  /** After a longer gap between its own check-ins, the others' silence proves nothing. */
  private static final Duration STEADY_GAP = Duration.ofSeconds(5);

  private static final Logger log = LoggerFactory.getLogger(Membership.class);

  private final NodeProfile profile;
  private final Nodes nodes;
  private final Visit visit;
  private final ClusterLock lock;
  private final ClusterClock clock;
  private final Connections connection;
  private final boolean alone;
  private volatile Member member;
  private volatile long checkedInAt;
  private volatile long refusedNodeId;
  private volatile boolean draining;
  private long steadySince = System.nanoTime();

  Membership(
      NodeProfile profile,
      Database database,
      Nodes nodes,
      Visit visit,
      ClusterLock lock,
      ClusterClock clock) {
    this.profile = profile;
    this.nodes = nodes;
    this.visit = visit;
    this.lock = lock;
    this.clock = clock;
    this.connection = database.reserveAutoCommit("check-in", Duration.ofSeconds(4));
    this.alone = !database.dialect().isShared();
    this.member = join();
  }

  Member member() {
    return member;
  }

  void rejoin() {
    long old = member.nodeId();
    member = join();
    log.warn(
        "The cluster declared this node dead as node {}. It has joined again as node {}",
        old,
        member.nodeId());
  }

  void leave() {
    lock.write(
        handle -> {
          visit.leave(handle, member.nodeId(), clock.millis());
          return true;
        });
  }

  /** Returns the nodes that look dead. It never waits for the cluster's lock. */
  List<Long> checkIn(int busyWorkers) {
    long id = member.nodeId();
    long startedAt = System.nanoTime();
    NodeState state = draining ? NodeState.DRAINING : NodeState.UP;
    long skew = System.currentTimeMillis() - clock.millis();
    if (!connection.use(handle -> nodes.checkIn(handle, id, state, busyWorkers, skew))) {
      declaredDead(id);
      return List.of();
    }
    if (System.nanoTime() - checkedInAt > STEADY_GAP.toNanos()) {
      steadySince = System.nanoTime();
    }
    checkedInAt = startedAt;
    if (alone || startedAt - steadySince < Nodes.DEAD_AFTER.toNanos()) {
      return List.of();
    }
    List<Long> silent = connection.use(nodes::silent);
    // The database may have stalled between the two statements.
    return System.nanoTime() - startedAt > STEADY_GAP.toNanos()
        ? List.of()
        : silent.stream().filter(other -> other != id).toList();
  }

  void declaredDead(long nodeId) {
    refusedNodeId = nodeId;
  }

  boolean isDeclaredDead() {
    return refusedNodeId == member.nodeId();
  }

  /** Whether no other node can have taken this one's runs, now or in the next moments. */
  boolean holdsLease() {
    return alone || (System.nanoTime() - checkedInAt < LEASE.toNanos() && !isDeclaredDead());
  }

  void startDraining() {
    draining = true;
  }

  boolean isDraining() {
    return draining;
  }

  private Member join() {
    long startedAt = System.nanoTime();
    long id =
        lock.write(
            handle -> {
              if (alone) {
                visit.recover(handle, nodes.live(handle), clock.millis(), new Changes());
              }
              long joined = nodes.join(handle, profile);
              NodeClaims.open(handle, joined);
              return joined;
            });
    checkedInAt = startedAt;
    return new Member(id, new RunIds(clock, id));
  }
}
