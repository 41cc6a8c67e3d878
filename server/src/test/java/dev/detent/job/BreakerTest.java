package dev.detent.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BreakerTest {
  @Property(seed = "29", tries = 1_000)
  void opensExactlyWhenTheLatestAttemptsReachTheRateAndThenHeedsOnlyItsProbe(
      @ForAll @IntRange(min = 1, max = 100) int rate,
      @ForAll @IntRange(min = 1, max = 12) int window,
      @ForAll List<Breaker.Evidence> attempts,
      @ForAll Breaker.Evidence probe) {
    BreakerPolicy policy = new BreakerPolicy(rate, window, Duration.ofMillis(500), null);
    Breaker breaker = Breaker.closed(1);
    List<Breaker.Evidence> counted = new ArrayList<>();
    boolean tripped = false;
    for (Breaker.Evidence evidence : attempts) {
      breaker = breaker.after(7, evidence, policy, 1_000);
      if (evidence != Breaker.Evidence.NONE && counted.add(evidence) && counted.size() >= window) {
        int failures =
            Collections.frequency(
                counted.subList(counted.size() - window, counted.size()), Breaker.Evidence.FAILED);
        tripped |= failures * 100 >= rate * window;
      }
      assertThat(breaker.isClosed()).isEqualTo(!tripped);
    }
    if (tripped) {
      assertThat(breaker.wantsProbe(1_499)).isFalse();
      assertThat(breaker.wantsProbe(1_500)).isTrue();
      assertThat(breaker.probedBy(8).wantsProbe(1_500)).isFalse();
      Breaker probed = breaker.probedBy(8).after(8, probe, policy, 2_000);
      assertThat(probed.isClosed()).isEqualTo(probe == Breaker.Evidence.HEALTHY);
      assertThat(probed.wantsProbe(2_000)).isEqualTo(probe == Breaker.Evidence.NONE);
    }
  }
}
