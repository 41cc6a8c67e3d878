package dev.detent.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class RunIdsTest {
  @Property(seed = "11", tries = 100)
  void idsGrowAndNeverCollideAcrossNodesWhateverTheClockDoes(
      @ForAll @Size(max = 20) List<@IntRange(min = -50, max = 50) Integer> clockSteps,
      @ForAll @IntRange(min = 1, max = 5_000) int burst) {
    AtomicLong millis = new AtomicLong(Instant.parse("2150-01-01T00:00:00Z").toEpochMilli());
    InstantSource clock = () -> Instant.ofEpochMilli(millis.get());
    RunIds one = new RunIds(clock, 1_023);
    RunIds other = new RunIds(clock, 1_024);
    Set<Long> seen = new HashSet<>();
    long last = 0;
    for (int step : clockSteps) {
      millis.addAndGet(step);
      for (int made = 0; made < burst; made++) {
        long id = one.next();
        assertThat(id > last && seen.add(id) && seen.add(other.next())).isTrue();
        last = id;
      }
      assertThat(RunIds.parse(RunIds.format(last))).hasValue(last);
    }
  }
}
