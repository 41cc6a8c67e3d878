package dev.detent.engine;

import java.time.Duration;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Whether this node has lately been unable to start an attempt, as when its disk is full. */
final class Fitness {
  private static final Logger log = LoggerFactory.getLogger(Fitness.class);

  /** A node that fails at once would otherwise win every race for the runs that others could do. */
  private static final Duration REST = Duration.ofMillis(500);

  private static final Duration REPORTED_FOR = Duration.ofMinutes(1);
  private static final int LONGEST_FAULT = 1_000;

  private String fault = "";
  private long failedAt;

  synchronized void failed(String why) {
    if (recentFault().isEmpty()) {
      log.warn("Giving runs back unstarted. {}", why);
    }
    fault = StringUtils.abbreviate(why, LONGEST_FAULT);
    failedAt = System.nanoTime();
  }

  synchronized boolean isResting() {
    return failedWithin(REST);
  }

  /** Empty if there is none. */
  synchronized String recentFault() {
    return failedWithin(REPORTED_FOR) ? fault : "";
  }

  private boolean failedWithin(Duration period) {
    return !fault.isEmpty() && System.nanoTime() - failedAt < period.toNanos();
  }
}
