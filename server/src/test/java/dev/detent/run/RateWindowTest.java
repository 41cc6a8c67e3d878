package dev.detent.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.job.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class RateWindowTest {
  @Property(seed = "4", tries = 300)
  void noStretchHasTooManyStartsAndNoneWaitsMuchLongerThanItMust(
      @ForAll @IntRange(min = 1, max = 20) int starts,
      @ForAll @IntRange(min = 10, max = 3_000) int period,
      @ForAll @Size(200) List<@IntRange(max = 60) Integer> gaps) {
    Limits.Rate rate = new Limits.Rate(starts, Duration.ofMillis(period));
    RateWindow window = RateWindow.EMPTY;
    List<Long> times = new ArrayList<>();
    long now = 1_000_000;

    for (int gap : gaps) {
      now += gap;
      Gate gate = window.gate(1, rate, now);
      if (gate.room() == 0) {
        assertThat(gate.until())
            .isGreaterThan(now)
            .isLessThanOrEqualTo(times.get(times.size() - starts) + period + period / 100);
        now = gate.until();
        assertThat(window.gate(1, rate, now).room()).isPositive();
      }
      window = window.withStart(rate, now);
      times.add(now);
      if (times.size() > starts) {
        assertThat(now - times.get(times.size() - 1 - starts)).isGreaterThanOrEqualTo(period);
      }
    }
  }
}
