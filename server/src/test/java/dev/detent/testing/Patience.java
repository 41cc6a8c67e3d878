package dev.detent.testing;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.awaitility.core.ConditionFactory;

/** Long enough for a busy machine. A test that passes never waits it out. */
public final class Patience {
  private Patience() {}

  public static ConditionFactory patiently() {
    return await()
        .atMost(Duration.ofSeconds(Long.getLong("detent.test.patience", 90)))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50));
  }
}
