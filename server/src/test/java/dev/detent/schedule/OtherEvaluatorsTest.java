package dev.detent.schedule;

import static dev.detent.schedule.Timings.cron;
import static dev.detent.schedule.Timings.times;
import static org.assertj.core.api.Assertions.assertThat;

import java.text.ParseException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.TimeZone;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;

/**
 * Compares the evaluator with Quartz's and Spring's where those are right: in UTC, and with W only
 * on days that are not near the end of a month.
 */
class OtherEvaluatorsTest {
  private static final int TIMES = 12;
  private static final long YEAR_2020 = 1_577_836_800;
  private static final long YEAR_2040 = 2_208_988_800L;

  @Property(seed = "5", tries = 3_000, edgeCases = EdgeCasesMode.NONE)
  @SuppressWarnings("JavaUtilDate")
  void agreesWithQuartz(
      @ForAll("quartz") String expression,
      @ForAll @LongRange(min = YEAR_2020, max = YEAR_2040) long second)
      throws ParseException {
    Instant after = Instant.ofEpochSecond(second);
    var quartz = new org.quartz.CronExpression(expression);
    quartz.setTimeZone(TimeZone.getTimeZone("UTC"));

    assertAgreement(
        cron(expression, "quartz", null),
        after,
        Stream.iterate(
                quartz.getTimeAfter(Date.from(after)), Objects::nonNull, quartz::getTimeAfter)
            .map(Date::toInstant));
  }

  @Property(seed = "5", tries = 3_000, edgeCases = EdgeCasesMode.NONE)
  void agreesWithSpring(
      @ForAll("spring") String expression,
      @ForAll @LongRange(min = YEAR_2020, max = YEAR_2040) long second) {
    Instant after = Instant.ofEpochSecond(second);
    var spring = org.springframework.scheduling.support.CronExpression.parse(expression);

    assertAgreement(
        cron(expression, "spring", null),
        after,
        Stream.iterate(spring.next(after.atZone(ZoneOffset.UTC)), Objects::nonNull, spring::next)
            .map(ZonedDateTime::toInstant));
  }

  private static void assertAgreement(Timing timing, Instant after, Stream<Instant> other) {
    List<Instant> expected = other.limit(TIMES).toList();
    assertThat(times(timing, after, TIMES)).isEqualTo(expected);
    if (!expected.isEmpty()) {
      Instant last = expected.get(expected.size() - 1);
      assertThat(timing.timetable(null).between(after, expected.get(0), last))
          .isEqualTo(new Stretch(expected.size(), last));
    }
  }

  @Provide
  Arbitrary<String> quartz() {
    Arbitrary<String> time = join(" ", field(0, 59, true), field(0, 59, true), field(0, 23, true));
    Arbitrary<String> month = field(1, 12, true);
    Arbitrary<String> weekday =
        Arbitraries.oneOf(field(1, 7, true), specialWeekdays(), Arbitraries.of("L", "FRI-MON"));
    Arbitrary<String> open = Arbitraries.just("?");
    Arbitrary<String> year = Arbitraries.of("", "*", "2030", "2025-2035", "2020/3");
    return Arbitraries.oneOf(
        join(" ", time, field(1, 28, true), month, open, year),
        join(" ", time, open, month, weekday, year),
        // Quartz can leave out the earlier times of a W day, so that day gets only one.
        join(" ", Arbitraries.just("0 0 0"), specialDates(), month, open, year));
  }

  @Provide
  Arbitrary<String> spring() {
    Arbitrary<String> days =
        Arbitraries.oneOf(
            join(" ", field(1, 28, false), field(1, 12, false), field(0, 7, false)),
            join(" ", specialDates(), field(1, 12, false), Arbitraries.of("*", "?")),
            join(
                " ",
                Arbitraries.of("*", "?"),
                field(1, 12, false),
                Arbitraries.oneOf(
                    specialWeekdays(), Arbitraries.of("SUN/2", "SAT-SUN", "SUN-THU/2"))));
    return join(" ", field(0, 59, false), field(0, 59, false), field(0, 23, false), days);
  }

  private static Arbitrary<String> specialDates() {
    return Arbitraries.oneOf(
        Arbitraries.of("L", "LW", "1,L"),
        numbers(1, 27).map(day -> "L-" + day),
        numbers(1, 26).map(day -> day + "W"));
  }

  private static Arbitrary<String> specialWeekdays() {
    Arbitrary<String> weekday =
        Arbitraries.oneOf(numbers(1, 7), Arbitraries.of("SUN", "wed", "SAT"));
    return Arbitraries.oneOf(
        weekday.map(day -> day + "L"),
        join("#", weekday, numbers(1, 4)),
        Arbitraries.just("MON-FRI"));
  }

  private static Arbitrary<String> field(int least, int most, boolean mayWrap) {
    Arbitrary<Integer> value = Arbitraries.integers().between(least, most);
    Arbitrary<String> range =
        Combinators.combine(value, value)
            .as((from, to) -> mayWrap || from <= to ? from + "-" + to : to + "-" + from);
    Arbitrary<String> stepped =
        join(
            "/",
            Arbitraries.oneOf(Arbitraries.just("*"), numbers(least, most), range),
            numbers(1, most));
    Arbitrary<String> list =
        Arbitraries.oneOf(numbers(least, most), range, stepped)
            .list()
            .ofMinSize(1)
            .ofMaxSize(3)
            .map(items -> String.join(",", items));
    return Arbitraries.oneOf(Arbitraries.just("*"), numbers(least, most), list);
  }

  private static Arbitrary<String> numbers(int least, int most) {
    return Arbitraries.integers().between(least, most).map(String::valueOf);
  }

  @SafeVarargs
  private static Arbitrary<String> join(String separator, Arbitrary<String>... parts) {
    return Combinators.combine(List.of(parts)).as(texts -> String.join(separator, texts));
  }
}
