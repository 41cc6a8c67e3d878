package dev.detent.engine;

import dev.detent.cluster.NodeState;
import java.time.Duration;
import java.util.Arrays;

/**
 * Whether this node is draining, and since when: at an operator's call, or because it is ending.
 */
final class Drain {
  private boolean called;
  private boolean ending;
  private boolean crash;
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
    crash = wasExitCalled();
  }

  /**
   * A job that ends the JVM makes its node drain too, but must use up its budget like any crash.
   */
  synchronized boolean isCrash() {
    return crash;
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

  private static boolean wasExitCalled() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(
            frame ->
                frame.getClassName().equals(Runtime.class.getName())
                    && frame.getMethodName().equals("exit"));
  }

  private void restartUnlessOn() {
    if (!isOn()) {
      since = System.nanoTime();
    }
  }
}
