package dev.detent.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.job.Job;
import dev.detent.job.LastRun;
import dev.detent.job.Missed;
import dev.detent.job.Schedule;
import dev.detent.job.TriggerDefinition;
import dev.detent.run.NewRun;
import dev.detent.run.Reason;
import dev.detent.run.RunState;
import dev.detent.testing.Definitions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FiringPlanTest {
  private static final long START = Instant.parse("2027-01-01T00:00:00Z").toEpochMilli();
  private static final long A_MONTH_LATER = START + Duration.ofDays(30).toMillis() + 500;
  private static final long MISSED_IN_A_MONTH = 30 * 86_400 - 60;
  private static final long NO_RUN = 0;

  private final AtomicLong ids = new AtomicLong();

  @Test
  void aMonthOfDowntimeGivesOneSkippedRowAndTheLatestMissedRun() {
    FiringPlan plan = decide(job("'every':'1s'"), dueAfter(1_000), NO_RUN, A_MONTH_LATER);

    assertThat(plan.runs()).extracting(NewRun::reason).containsExactly(Reason.MISSED, null);
    assertThat(plan.runs().get(0).firings()).isEqualTo(MISSED_IN_A_MONTH - 1);
    assertThat(plan.runs().get(1).scheduledAt()).isEqualTo(A_MONTH_LATER - 60_500);
  }

  @Test
  void withSkipNoMissedFiringRuns() {
    FiringPlan plan =
        decide(job("'cron':'* * * * * ?','missed':'skip'"), dueAfter(1_000), NO_RUN, A_MONTH_LATER);

    assertThat(plan.runs()).extracting(NewRun::firings).containsExactly(MISSED_IN_A_MONTH);
    assertThat(plan.advanced().nextAt()).isEqualTo(A_MONTH_LATER - 59_500);
  }

  @Test
  void withAllTheLatestThousandRunWhateverOverlapSays() {
    FiringPlan plan =
        decide(
            job("'cron':'* * * * * ?','missed':'all'"),
            dueAfter(1_000),
            LastRun.UNFINISHED,
            A_MONTH_LATER);

    assertThat(plan.runs().get(0).firings()).isEqualTo(MISSED_IN_A_MONTH - 1_000);
    assertThat(plan.runs().stream().skip(1))
        .hasSize(1_000 + 60)
        .allMatch(run -> run.state() == RunState.QUEUED);
    assertThat(plan.advanced().nextAt()).isEqualTo(A_MONTH_LATER + 500);
  }

  @ParameterizedTest
  @ValueSource(strings = {"queue", "replace"})
  void aRunFromBeforeOverlapWasChangedIsNotOverlapped(String overlap) {
    Job job = job("'every':'1s','overlap':'" + overlap + "'");

    FiringPlan plan = decide(job, dueAfter(1_000), LastRun.UNFINISHED, START + 1_000);

    assertThat(plan.runs()).extracting(NewRun::reason).containsExactly(Reason.OVERLAP);
  }

  @ParameterizedTest
  @CsvSource({"600000, QUEUED", "600001, SKIPPED"})
  void missedAfterSaysHowLateIsTooLate(long late, RunState state) {
    Job job = job("'every':'1h','missed':'skip','missedAfter':'10m'");

    assertThat(decide(job, dueAfter(3_600_000), NO_RUN, START + 3_600_000 + late).runs())
        .extracting(NewRun::state)
        .containsExactly(state);
  }

  @Test
  void jitterPutsOffTheStartAndNothingElse() {
    Job job = job("'every':'1h','jitter':'5m'");
    long time = START + 3_600_000;
    Set<Long> dueTimes = new HashSet<>();

    for (int round = 0; round < 100; round++) {
      FiringPlan plan = decide(job, dueAfter(3_600_000), NO_RUN, time);
      assertThat(plan.runs().get(0).scheduledAt()).isEqualTo(time);
      assertThat(plan.advanced().nextAt()).isEqualTo(time + 3_600_000);
      dueTimes.add(plan.runs().get(0).dueAt());
    }

    assertThat(dueTimes)
        .hasSizeGreaterThan(50)
        .allMatch(due -> due >= time && due <= time + 300_000);
  }

  @Property(seed = "5", tries = 100)
  void aDelayCountsFromTheEndOfTheLastRun(
      @ForAll @Size(min = 1, max = 10) List<@IntRange(max = 50_000) Integer> durations) {
    Job job = job("'delay':'7s'");
    Schedule schedule = dueAfter(7_000);
    long end = START;
    for (int duration : durations) {
      FiringPlan plan;
      do {
        long now = schedule.nextAt();
        plan = decide(job, schedule, end > now ? LastRun.UNFINISHED : end, now);
        schedule = plan.advanced();
      } while (plan.runs().isEmpty());

      assertThat(plan.runs()).extracting(NewRun::scheduledAt).containsExactly(end + 7_000);
      end += 7_000 + duration;
    }
  }

  @Test
  void aDelayCountsFromARunThatWasCaughtUp() {
    Job job = job("'delay':'7s','overlap':'replace','missed':'all'");

    FiringPlan plan = decide(job, dueAfter(7_000), NO_RUN, A_MONTH_LATER);

    assertThat(plan.runs()).extracting(NewRun::id).containsExactly(plan.advanced().lastRunId());
  }

  @Property(seed = "5", tries = 200)
  void everyTimeIsAccountedForOnceHoweverTheVisitsFall(
      @ForAll @IntRange(min = 1, max = 200) int seconds,
      @ForAll Missed missed,
      @ForAll @Size(min = 1, max = 15) List<@IntRange(max = 1_500_000) Integer> gaps) {
    Job job = job("'every':'%ds','missed':'%s'".formatted(seconds, missed));
    long period = seconds * 1_000L;
    Schedule schedule = dueAfter(period);
    long expected = START + period;
    long now = START;
    for (int gap : gaps) {
      now += gap;
      while (schedule.nextAt() <= now) {
        FiringPlan plan = decide(job, schedule, NO_RUN, now);
        for (NewRun run : plan.runs()) {
          assertThat(run.scheduledAt()).isEqualTo(expected).isLessThanOrEqualTo(now);
          expected += run.firings() * period;
        }
        schedule = plan.advanced();
      }
    }
    assertThat(schedule.nextAt()).isEqualTo(expected);
  }

  private FiringPlan decide(Job job, Schedule schedule, long lastRunEnd, long now) {
    TriggerDefinition trigger = job.definition().triggers().get(0);
    return new FiringPlan(
            job, trigger, trigger.timing().timetable(null), schedule, now, ids::incrementAndGet)
        .decide(new LastRun(lastRunEnd, false));
  }

  private static Schedule dueAfter(long millis) {
    return new Schedule(1, 1, "1", false, START, START + millis, null, null);
  }

  private static Job job(String trigger) {
    return Definitions.job("\"triggers\": [{" + trigger.replace('\'', '"') + "}]");
  }
}
