package dev.detent.fault;

import dev.detent.json.Words;
import java.util.Map;
import java.util.Random;

/** The jobs of the load. */
enum Work {
  QUICK(84),
  SLOW(2),
  /** Outlasts the dead-node time, so a node that is cut off has to stop it. */
  LONG(2),
  /** Fails twice, then succeeds. */
  FLAKY(4, Work.RETRY),
  HOPELESS(2, Work.RETRY),
  NEVER_TWICE(5, Testbed.NEVER_TWICE),
  ONE_AT_A_TIME(1, "\"concurrency\": 1");

  static final int ATTEMPTS = 3;

  private static final String RETRY =
      "\"retry\": {\"attempts\": " + ATTEMPTS + ", \"backoff\": \"200ms\"}";

  private final int percent;
  private final String fields;

  Work(int percent) {
    this(percent, "\"priority\": \"normal\"");
  }

  Work(int percent, String fields) {
    this.percent = percent;
    this.fields = fields;
  }

  static Work pick(Random random) {
    int left = random.nextInt(100);
    for (Work work : values()) {
      left -= work.percent;
      if (left < 0) {
        return work;
      }
    }
    throw new IllegalStateException("The shares must add up to 100");
  }

  String job() {
    return Words.of(this);
  }

  void define(Testbed bed) {
    bed.define(job(), fields);
  }

  Map<String, Integer> params(Random random) {
    return switch (this) {
      case QUICK -> Map.of();
      case SLOW -> Map.of("millis", random.nextInt(1_000, 5_000));
      case LONG -> Map.of("millis", 20_000);
      case FLAKY -> Map.of("failUntil", ATTEMPTS);
      case HOPELESS -> Map.of("failUntil", Integer.MAX_VALUE);
      case NEVER_TWICE -> Map.of("millis", random.nextInt(2_000));
      case ONE_AT_A_TIME -> Map.of("millis", random.nextInt(30));
    };
  }
}
