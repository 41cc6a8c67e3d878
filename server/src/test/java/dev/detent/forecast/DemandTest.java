package dev.detent.forecast;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemandTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      150 | 0   | 9 | 1 | 1 0 0 0    | 1 1 0.5 0
      30  | 0   | 99 | 1 | 60 60 0 0 | 30 30 0 0
      30  | 0   | 1 | 1 | 60 60 0 0  | 1 1 0 0
      60  | 240 | 9 | 1 | 1 0 0 0    | 0.25 0.25 0.25 0.25
      90  | 0   | 1 | 8 | 0 0 0 1    | 0 0 0 8
      0   | 0   | 9 | 1 | 5 5 5 5    | 0 0 0 0
      """)
  void spreadsRunsOverTheMinutesThatTheyTake(
      int seconds, int jitter, int mostAtOnce, int width, String firings, String expected) {
    double[] load = new double[4];

    new Demand(Duration.ofSeconds(seconds), Duration.ofSeconds(jitter), mostAtOnce, width)
        .addTo(load, Stream.of(firings.split(" ")).mapToLong(Long::parseLong).toArray());

    assertThat(load)
        .containsExactly(Stream.of(expected.split(" ")).mapToDouble(Double::parseDouble).toArray());
  }
}
