package dev.detent.handler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.api.JobFailure;
import dev.detent.handler.JobBench.Uploaded;
import dev.detent.params.ExactValues;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiJobTest {
  @AutoClose private static final JobBench bench = new JobBench();

  private static final Uploaded ECHO =
      bench.api(
          """
          enum Colour { RED, GREEN }
          record Line(String item, BigDecimal price) {
            Line { if (price.signum() < 0) throw new IllegalArgumentException("a price is never negative"); }
          }
          record Params(int count, Optional<String> note, Optional<Colour> colour, Optional<List<Line>> lines,
              Optional<LocalDate> day, Optional<Duration> pause, Optional<Byte> level, Optional<Double> share,
              Optional<Map<String, Boolean>> flags, OptionalInt limit) {}
          """,
          "context.setResult(params);");

  @Test
  void fillsTheRecord() throws Throwable {
    assertThat(
            ECHO.run(
                    "{'count': 2, 'note': '', 'colour': 'RED', 'lines': [{'item': 'tea', 'price': 12.50}], 'day': '2030-01-31', 'pause': '1h30m', 'level': null, 'limit': 4}")
                .toString()
                .replace('"', '\''))
        .isEqualTo(
            "{'count':2,'note':'','colour':'RED','lines':[{'item':'tea','price':12.50}],'day':'2030-01-31','pause':'PT1H30M','level':null,'share':null,'flags':null,'limit':4}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                                        | params.count is required, and takes a whole number
          {'count': null}                           | params.count takes a whole number
          {'count': 1.5}                            | params.count takes a whole number from -2147483648 to 2147483647, but got 1.5
          {'count': 3000000000}                     | params.count takes a whole number
          {'count': ''}                             | params.count takes a whole number
          {'count': [1]}                            | params.count takes a whole number
          {'cuont': 1}                              | params.cuont is not a param of this job. Did you mean "count"?
          {'count': 1, 'not': 'x'}                  | params.not is not a param of this job. Did you mean "note"?
          {'count': 1, 'note': 7}                   | params.note takes text, but got 7
          {'count': 1, 'colour': 0}                 | params.colour takes one of RED, GREEN, but got 0
          {'count': 1, 'colour': '1'}               | params.colour takes one of RED, GREEN
          {'count': 1, 'colour': ''}                | params.colour takes one of RED, GREEN
          {'count': 1, 'day': 20300131}             | params.day takes a date
          {'count': 1, 'pause': 30}                 | params.pause takes a duration
          {'count': 1, 'level': 200}                | params.level takes a whole number from -128 to 127
          {'count': 1, 'share': 1e999}              | params.share takes a number
          {'count': 1, 'limit': 1.5}                | params.limit takes
          {'count': 1, 'flags': {'a': 1}}           | params.flags.a takes true or false, but got 1
          {'count': 1, 'lines': 'tea'}              | params.lines takes a list
          {'count': 1, 'lines': [null]}             | params.lines[0] takes an object
          {'count': 1, 'lines': [{'price': 1}]}     | params.lines[0].item is required, and takes text
          {'count': 1, 'lines': [{'item': 'tea', 'price': -1}]} | params.lines[0] cannot be used: a price is never negative
          """)
  void badParamsNameTheField(String params, String message) {
    assertThatThrownBy(() -> ECHO.run(params))
        .hasMessageStartingWith(message)
        .isInstanceOfSatisfying(
            JobFailure.class,
            failure -> assertThat(failure.kind()).isEqualTo(JobFailure.Kind.BUSINESS));
  }

  @Property(seed = "1", tries = 200)
  void aNumberIsReadExactlyOrNotAtAll(@ForAll BigDecimal number) {
    assertThat(ExactValues.parse(number.toString(), BigDecimal.class)).contains(number);
    boolean fits =
        number.stripTrailingZeros().scale() <= 0
            && number.compareTo(BigDecimal.valueOf(number.intValue())) == 0;
    assertThat(ExactValues.parse(number.toString(), int.class))
        .isEqualTo(fits ? Optional.of(number.intValue()) : Optional.empty());
  }

  @Test
  void seesItsAttempt() throws Throwable {
    Uploaded job =
        bench.api(
            "record Params() {}",
            """
            context.heartbeat();
            context.logger().log(System.Logger.Level.DEBUG, "hidden");
            context.logger().log(System.Logger.Level.ERROR, "{0} failed", "tea");
            context.setResult(List.of(context.runId(), context.attempt(), context.fencingNumber(), context.scheduledAt(), context.isCancelled()));
            """);
    RecordedAttempt attempt = new RecordedAttempt("{}");
    attempt.stop();
    assertThat(job.run(attempt)).hasToString("[\"run-7\",3,3,\"2030-01-31T02:30:00Z\",true]");
    assertThat(attempt.text())
        .matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z ERROR Sample: tea failed\n");
    assertThat(attempt.beat).isTrue();
    assertThat(attempt.loggedError).isTrue();
    assertThatThrownBy(() -> job.run("{'a': 1}"))
        .hasMessage("params.a is not a param of this job.");
  }

  @Test
  void itsFailureReachesTheEngine() {
    Uploaded job =
        bench.api(
            "record Params() {}",
            "throw JobFailure.system(\"closed\", new Error()).withRetryAfter(Duration.ofHours(1));");
    assertThatThrownBy(() -> job.run("{}"))
        .hasMessage("closed")
        .hasCauseInstanceOf(Error.class)
        .isInstanceOfSatisfying(
            JobFailure.class,
            failure -> {
              assertThat(failure.kind()).isEqualTo(JobFailure.Kind.SYSTEM);
              assertThat(failure.retryAfter()).contains(Duration.ofHours(1));
            });
  }

  @Test
  void theExamplesRun() throws Throwable {
    byte[] jar = Files.readAllBytes(Path.of("../docs/examples/target/detent-examples.jar"));
    assertThat(bench.upload(jar, "com.example.Hello").run("{}").asText())
        .isEqualTo("Hello, world!");
    assertThat(bench.upload(jar, "com.example.QuartzHello").run("{'name': 'Zurich'}").asText())
        .isEqualTo("Hello, Zurich!");
    RecordedAttempt attempt = new RecordedAttempt("{\"seconds\": 1}");
    bench.upload(jar, "com.example.Countdown").run(attempt);
    assertThat(attempt.text()).containsSubsequence("Countdown: 1 to go", "Countdown: Done");
  }
}
