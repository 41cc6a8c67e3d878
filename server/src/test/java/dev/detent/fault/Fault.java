package dev.detent.fault;

import static dev.detent.testing.Patience.patiently;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * One thing going wrong. Each makes sure that it really happened, and ends by undoing its cause.
 */
enum Fault {
  KILL,
  TERMINATE,
  FREEZE,
  FREEZE_WITH_LOCK,
  FREEZE_UNTIL_DEAD,
  MYSQL_CRASH,
  CUT_CONNECTIONS,
  BLACK_HOLE,
  LOST_SUBMISSION_ANSWER,
  LOST_VISIT_ANSWER,
  SKEWED_CLOCK;

  private static final long PATIENCE_SECONDS = 90;

  /** Every kind comes once before any comes again. */
  static List<Fault> inRandomOrder(int count, Random random) {
    List<Fault> faults = new ArrayList<>();
    while (faults.size() < count) {
      List<Fault> round = Arrays.asList(values());
      Collections.shuffle(round, random);
      faults.addAll(round);
    }
    return faults.subList(0, count);
  }

  /** The first host must have its own clock. */
  void strike(Testbed bed, Random random) throws Exception {
    Host host = bed.hosts().get(random.nextInt(bed.hosts().size()));
    switch (this) {
      case KILL -> {
        host.kill();
        host.launch();
      }
      case TERMINATE -> {
        host.terminate();
        host.launch();
      }
      case FREEZE -> {
        host.freeze();
        // On either side of the lease, and up to the brink of being declared dead.
        Thread.sleep(random.nextInt(1_000, 10_000));
        host.thaw();
      }
      case FREEZE_WITH_LOCK -> {
        int port = host.freezeWithLock().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        patiently()
            .pollInterval(Duration.ofMillis(250))
            .until(() -> !bed.mysql().lockHolders().contains(port));
        host.thaw();
      }
      case FREEZE_UNTIL_DEAD -> {
        host.freeze();
        host.awaitDeclaredDead();
        host.thaw();
      }
      case MYSQL_CRASH -> {
        bed.mysql().crash();
        bed.mysql().start();
      }
      case CUT_CONNECTIONS -> {
        bed.hosts().forEach(each -> each.wire().cut());
        Thread.sleep(random.nextInt(2_000));
        bed.hosts().forEach(each -> each.wire().mend());
      }
      case BLACK_HOLE -> {
        host.wire().blackHole();
        host.awaitDeclaredDead();
        host.wire().mend();
      }
      case LOST_SUBMISSION_ANSWER -> loseAnswers(bed, "INSERT INTO idempotency_key");
      case LOST_VISIT_ANSWER -> loseAnswers(bed, "UPDATE node_claims");
      case SKEWED_CLOCK -> {
        // It stays wrong through the faults that follow, until the next of its kind.
        Host first = bed.hosts().get(0);
        first.setClock(Duration.ofSeconds(first.measuredSkew() > 30_000 ? -60 : 60));
      }
    }
  }

  private static void loseAnswers(Testbed bed, String statement) throws Exception {
    for (Host host : bed.hosts()) {
      host.wire().loseCommitAnswer(statement).get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }
  }
}
