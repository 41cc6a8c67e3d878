package dev.detent.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.cluster.Lane;
import dev.detent.cluster.Layout;
import dev.detent.cluster.Load;
import dev.detent.cluster.PoolSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolSizesTest {
  private static final Layout LAYOUT =
      new Layout(
          List.of(Lane.DEFAULT, Lane.of("elastic")),
          Map.of("elastic", new PoolSize(2, 20)),
          List.of());

  private final AtomicLong nanoTime = new AtomicLong();
  private final PoolSizes sizes = new PoolSizes(7, nanoTime::get);
  private int size;

  @Test
  void aPoolGrowsWithItsBacklogWhileThereIsCpuAndShrinksWhenIdle() {
    assertThat(sizes.follow(LAYOUT, Map.of(), pool -> true, Load.NONE))
        .isEqualTo(Map.of("default", 7, "elastic", 2));
    size = 2;

    assertThat(seconds(2, true, 10)).containsExactly(4, 8);
    assertThat(seconds(2, true, 85)).containsExactly(8, 8);
    assertThat(seconds(3, true, 10)).containsExactly(16, 20, 20);
    assertThat(seconds(2, true, 95)).containsExactly(15, 12);
    assertThat(seconds(8, false, 10)).containsExactly(9, 7, 6, 5, 4, 3, 2, 2);
  }

  @ParameterizedTest
  @CsvSource({"95, 10, 30, 2", "95, 10, 90, 1", "50, 10, 0, 1", "10, 90, 99, 4"})
  void aNodeHoldsBackWhenShortOfHeapOrOfCpuThatAnotherHas(
      int cpu, int heap, int othersCpu, int restraint) {
    assertThat(new Load(cpu, heap).restraint(List.of(new Load(othersCpu, 0)))).isEqualTo(restraint);
  }

  private List<Integer> seconds(int count, boolean backlog, int cpu) {
    List<Integer> seen = new ArrayList<>();
    for (int second = 0; second < count; second++) {
      nanoTime.addAndGet(TimeUnit.SECONDS.toNanos(1));
      size =
          sizes
              .follow(
                  LAYOUT, Map.of("elastic", backlog ? size : 0), pool -> backlog, new Load(cpu, 0))
              .get("elastic");
      seen.add(size);
    }
    return seen;
  }
}
