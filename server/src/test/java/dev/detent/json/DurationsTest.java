package dev.detent.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.problem.Problem;
import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
  @Property(seed = "3")
  void readsBackWhatItWrites(@ForAll @LongRange(max = 3_000_000_000_000L) long millis) {
    Duration duration = Duration.ofMillis(millis);
    assertThat(parse(Durations.format(duration))).isEqualTo(duration);
  }

  @ParameterizedTest
  @CsvSource({
    "250ms, 250",
    "1h30m, 5400000",
    "1h 30m, 5400000",
    "2d, 172800000",
    "PT0.5S, 500",
    "pt1m, 60000"
  })
  void readsEachSpelling(String text, long millis) {
    assertThat(parse(text)).hasMillis(millis);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "5",
        "1M",
        "P1M",
        "-5s",
        "PT-5S",
        "1.5h",
        "30m1h",
        "999999999d",
        "PT9999999999999999H"
      })
  void refusesWhatIsUnclearOrOutOfRange(String text) {
    assertThatThrownBy(() -> parse(text))
        .isInstanceOf(Problem.class)
        .hasMessageStartingWith("delay takes");
  }

  private static Duration parse(String text) {
    return Durations.parse("delay", text, Duration.ZERO, Durations.LONGEST);
  }
}
