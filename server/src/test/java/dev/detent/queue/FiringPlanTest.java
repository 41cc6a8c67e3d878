package dev.detent.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.job.Job;
import dev.detent.job.Schedule;
import dev.detent.run.NewRun;
import dev.detent.run.Reason;
import dev.detent.testing.Definitions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class FiringPlanTest {
  private static final long START = Instant.parse("2027-01-01T00:00:00Z").toEpochMilli();

  private final AtomicLong ids = new AtomicLong();

  @Test
  void aMonthOfDowntimeGivesOneSkippedRowAndTheLatestMissedRun() {
    long now = START + Duration.ofDays(30).toMillis() + 500;
    FiringPlan plan =
        decide(job("1s"), new Schedule(1, 1, "1", false, START, START + 1_000, null, null), now);

    assertThat(plan.runs()).extracting(NewRun::reason).containsExactly(Reason.MISSED, null);
    assertThat(plan.runs().get(0).firings()).isEqualTo(30 * 86_400 - 61);
    assertThat(plan.runs().get(1).scheduledAt()).isEqualTo(now - 60_500);
  }

  @Property(seed = "5", tries = 200)
  void everyTimeIsAccountedForOnceHoweverTheVisitsFall(
      @ForAll @IntRange(min = 1, max = 200) int seconds,
      @ForAll @Size(min = 1, max = 15) List<@IntRange(max = 600_000) Integer> gaps) {
    Job job = job(seconds + "s");
    long period = seconds * 1_000L;
    Schedule schedule = new Schedule(1, 1, "1", false, START, START + period, null, null);
    long expected = START + period;
    long now = START;
    for (int gap : gaps) {
      now += gap;
      while (schedule.nextAt() <= now) {
        FiringPlan plan = decide(job, schedule, now);
        for (NewRun run : plan.runs()) {
          assertThat(run.scheduledAt()).isEqualTo(expected).isLessThanOrEqualTo(now);
          expected += run.firings() * period;
        }
        schedule = plan.advanced();
      }
    }
    assertThat(schedule.nextAt()).isEqualTo(expected);
  }

  private FiringPlan decide(Job job, Schedule schedule, long now) {
    return FiringPlan.decide(
        job, job.definition().triggers().get(0), schedule, false, now, ids::incrementAndGet);
  }

  private static Job job(String every) {
    return Definitions.job("\"triggers\": [{\"every\": \"" + every + "\"}]");
  }
}
