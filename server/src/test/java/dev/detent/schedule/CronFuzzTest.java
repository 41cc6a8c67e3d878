package dev.detent.schedule;

import static dev.detent.schedule.Timings.cron;
import static dev.detent.schedule.Timings.read;
import static dev.detent.schedule.Timings.times;
import static dev.detent.schedule.Timings.written;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.problem.Problem;
import java.time.Instant;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;

class CronFuzzTest {
  @Property(seed = "5", tries = 10_000)
  void anyTextGivesAScheduleOrARefusal(
      @ForAll("texts") String text, @ForAll("dialects") String dialect) {
    Timing timing;
    try {
      timing = cron(text, dialect, null);
    } catch (Problem refusal) {
      assertThat(refusal.field()).isEqualTo("triggers[0].cron");
      assertThat(refusal.detail()).hasSizeLessThan(700);
      Statistics.collect("refused");
      return;
    }
    Statistics.collect("accepted");
    Statistics.coverage(coverage -> coverage.check("accepted").count(count -> count > 200));
    assertThat(read(written(timing))).isEqualTo(timing);
    assertThat(times(timing, Instant.EPOCH.minusSeconds(86_400), 3))
        .isNotEmpty()
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Provide
  Arbitrary<String> dialects() {
    return Arbitraries.of("unix", "quartz", "spring").injectNull(0.7);
  }

  /**
   * Mostly valid crons with a few pieces put in or cut out, since those get past the first check.
   */
  @Provide
  Arbitrary<String> texts() {
    Arbitrary<String> valid =
        Arbitraries.of(
            "*/5 1-5 1,15 * MON-FRI",
            "0 0 9 L-3 * ?",
            "0 0/5 22-2 ? JAN-MAR 6#3 2030/2",
            "1 2 3 15W,LW * *",
            "0 0 0 ? * FRIL",
            "TZ=Asia/Tokyo 0 9 * * 7",
            "@daily",
            "@every 1h30m");
    Arbitrary<String> piece =
        Arbitraries.oneOf(
            Arbitraries.of(
                "",
                " ",
                "*",
                "?",
                ",",
                "-",
                "/",
                "#",
                "L",
                "W",
                "0",
                "1",
                "7",
                "31",
                "60",
                "SUN",
                "@",
                "%s",
                "999999999",
                "99999999999"),
            Arbitraries.strings().ofMaxLength(2));
    Arbitrary<Edit> edit =
        Combinators.combine(
                Arbitraries.integers().between(0, 40), Arbitraries.integers().between(0, 2), piece)
            .as(Edit::new);
    Arbitrary<String> edited =
        Combinators.combine(valid, edit.list().ofMinSize(1).ofMaxSize(3)).as(CronFuzzTest::edited);
    return Arbitraries.oneOf(edited, edited, edited, Arbitraries.strings().ofMaxLength(1_200));
  }

  record Edit(int position, int cut, String piece) {}

  private static String edited(String cron, List<Edit> edits) {
    StringBuilder text = new StringBuilder(cron);
    for (Edit edit : edits) {
      int start = edit.position() % (text.length() + 1);
      text.replace(start, start + edit.cut(), edit.piece());
    }
    return text.toString();
  }
}
