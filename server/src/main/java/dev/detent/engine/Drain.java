package dev.detent.engine;

import dev.detent.cluster.NodeState;
import java.time.Duration;

/**
 * Whether this node is draining, and since when: at an operator's call, or because it is ending.
 */
final class Drain {
  private boolean called;
  private boolean ending;
  private long since;

  /** Takes the node's state as the database has it. */
  synchronized void follow(NodeState stored) {
    restartUnlessOn();
    called = stored == NodeState.DRAINING;
  }

  /** The process is ending, which no call can undo. */
  synchronized void makeFinal() {
    restartUnlessOn();
    ending = true;
  }

  synchronized boolean isOn() {
    return called || ending;
  }

  synchronized boolean isFinal() {
    return ending;
  }

  synchronized boolean hasLasted(Duration limit) {
    return isOn() && System.nanoTime() - since >= limit.toNanos();
  }

  private void restartUnlessOn() {
    if (!isOn()) {
      since = System.nanoTime();
    }
  }
}
