package dev.detent.schedule;

import static dev.detent.schedule.Timings.cron;
import static dev.detent.schedule.Timings.times;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.problem.Problem;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronTest {
  /** A Friday. */
  private static final Instant AFTER = Instant.parse("2027-01-15T10:20:30Z");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      unix   | 0 0 * * 0                 | 2027-01-17 2027-01-24
      unix   | 0 0 * * 7                 | 2027-01-17 2027-01-24
      spring | 0 0 0 ? * 1               | 2027-01-18 2027-01-25
      quartz | 0 0 0 ? * 1               | 2027-01-17 2027-01-24
      unix   | 0 0 * * */3               | 2027-01-16 2027-01-17 2027-01-20
      spring | 0 0 0 * * */3             | 2027-01-17 2027-01-18 2027-01-21
      spring | 0 0 0 * * SUN-SUN         | 2027-01-17 2027-01-24
      unix   | 0 0 * * sat-Monday        | 2027-01-16 2027-01-17 2027-01-18 2027-01-23
      quartz | 0 0 0 ? * FRI-TUES/2      | 2027-01-17 2027-01-19 2027-01-22
      unix   | 0 0 1,20 * 5              | 2027-01-20 2027-01-22 2027-01-29 2027-02-01
      unix   | 0 0 */2 * 1               | 2027-01-25 2027-02-01
      unix   | 0 0 1-31/2 * 1            | 2027-01-17 2027-01-18 2027-01-19
      spring | 0 0 0 13 * FRI            | 2027-08-13 2028-10-13
      quartz | 0 0 0 /10 * ?             | 2027-01-21 2027-01-31 2027-02-01
      quartz | 0 0 0 30-1 * ?            | 2027-01-30 2027-01-31 2027-02-01 2027-03-01
      quartz | 0 0 0 1 NOV-feb ?         | 2027-02-01 2027-11-01 2027-12-01 2028-01-01
      quartz | 0 0 0 1 January/3 ?       | 2027-04-01 2027-07-01
      quartz | 0 0 0 L 2 ?               | 2027-02-28 2028-02-29
      quartz | 0 0 0 l-3 * ?             | 2027-01-28 2027-02-25
      quartz | 0 0 0 L-30 * ?            | 2027-03-01 2027-05-01
      quartz | 0 0 0 LW * ?              | 2027-01-29 2027-02-26 2027-03-31
      quartz | 0 0 0 L-1W * ?            | 2027-01-29 2027-02-26 2027-03-30
      quartz | 0 0 0 1W 5,8 ?            | 2027-05-03 2027-08-02
      quartz | 0 0 0 31W * ?             | 2027-01-29 2027-03-31 2027-05-31
      quartz | 0 0 0 1,15W,L 5 ?         | 2027-05-01 2027-05-14 2027-05-31
      quartz | 0 0 0 ? * L               | 2027-01-16 2027-01-23
      quartz | 0 0 0 ? * 6L              | 2027-01-29 2027-02-26
      spring | 0 0 0 ? * FRIL,MON#1      | 2027-01-29 2027-02-01 2027-02-26
      quartz | 0 0 0 ? * MON#5           | 2027-03-29 2027-05-31
      quartz | 0 0 0 29 2 ? 2096-2104    | 2096-02-29 2104-02-29
      quartz | 0 0 0 30 6 ? 2020/10      | 2030-06-30 2040-06-30
      spring | 0 0 0 29 2 MON            | 2044-02-29 2072-02-29 2112-02-29
      quartz | @WEEKLY                   | 2027-01-17 2027-01-24
      unix   | @monthly                  | 2027-02-01 2027-03-01
      unix   | @annually                 | 2028-01-01 2029-01-01
      """)
  void picksTheDays(String dialect, String expression, String days) {
    List<Instant> expected =
        Stream.of(days.split(" ")).map(day -> Instant.parse(day + "T00:00:00Z")).toList();

    assertThat(times(cron(expression, dialect, null), AFTER, expected.size())).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0 30 2 * * ?    | Europe/Zurich       | 2027-03-27T02:30+01:00 2027-03-28T03:00+02:00 2027-03-29T02:30+02:00
      0 0,30 2,3 * * ?| Europe/Zurich       | 2027-03-28T01:59+01:00 2027-03-28T03:00+02:00 2027-03-28T03:30+02:00
      0 30 * * * ?    | Europe/Zurich       | 2027-03-28T01:30+01:00 2027-03-28T03:30+02:00
      0 30 2 * * ?    | Europe/Zurich       | 2027-10-30T02:30+02:00 2027-10-31T02:30+02:00 2027-11-01T02:30+01:00
      0 30 2 * * ?    | Europe/Zurich       | 2027-10-31T02:10+01:00 2027-11-01T02:30+01:00
      0 30 0-23 * * ? | Europe/Zurich       | 2027-10-31T02:00+02:00 2027-10-31T02:30+02:00 2027-10-31T02:30+01:00
      0 15 2 * * ?    | Australia/Lord_Howe | 2027-10-02T02:15+10:30 2027-10-03T02:30+11:00
      @daily          | Africa/Cairo        | 2025-04-24T00:00+02:00 2025-04-25T01:00+03:00 2025-04-26T00:00+03:00
      0 9 * * *       | Pacific/Apia        | 2011-12-29T09:00-10:00 2011-12-31T00:00+14:00 2011-12-31T09:00+14:00
      """)
  void followsTheRuleForClockChanges(String expression, String zone, String startThenTimes) {
    List<Instant> all =
        Stream.of(startThenTimes.split(" "))
            .map(time -> OffsetDateTime.parse(time).toInstant())
            .toList();

    assertThat(times(cron(expression, null, zone), all.get(0), all.size() - 1))
        .isEqualTo(all.subList(1, all.size()));
  }

  @Test
  void oneSecondOfOneYearFiresOnce() {
    assertThat(times(cron("5 4 3 2 1 ? 2030", null, null), AFTER, 2))
        .containsExactly(Instant.parse("2030-01-02T03:04:05Z"));
  }

  @Test
  void aCronWhoseYearsHavePassedCanStillBeRead() {
    assertThat(cron("0 0 0 1 1 ? 1999", null, null).timetable(null).next(AFTER, AFTER)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
             | ''                   | has 0 fields
             | 0 0 * *              | has 4 fields
      unix   | 0 0 9 * * ?          | Did you mean the dialect quartz?
      spring | 0 9 * * *            | Did you mean the dialect unix?
             | 10 59 4RR * * ?      | hour field takes 0 to 23, but got "4RR"
             | 0 24 * * *           | It counts from 0
             | 0 0 0 * *            | It counts from 1
             | 0 0 0 1 L ?          | month field takes 1 to 12 or JAN to DEC
             | 0 0 * * MONKEY       | Did you mean "MON"?
             | 0 0 * JAM *          | Did you mean "JAN"?
             | 0 0 * * 8            | takes 0 to 7
             | 0 0 0 ? * 8          | takes 1 to 7
      quartz | 0 0 0 ? * 0          | Sunday is 1
             | 0 */0 * * * ?        | a step of 1 to 60
             | 0 0/90 * * * ?       | use every
             | 0 0 1, 15 * *        | each side of a comma
             | 1-2-3 * * * *        | a range
             | -5 * * * *           | a range
             | 5/ * * * *           | a step
             | 99999999999 * * * *  | takes 0 to 59
             | 0 ? * * * ?          | A ? stands alone, in a day field
             | 0 0 0 W * ?          | only as in
             | 0 0 0 1-5W * ?       | only as in
             | 0 0 0 32W * ?        | takes 1 to 31
             | 0 0 0 L-31 * ?       | L-1 to L-30
             | 0 0 0 ? * MON#6      | 1 to 5 after #
      spring | 0 0 0 ? * L          | write SAT or SUN
             | 0 0 0 1 1 ? 27       | takes 1970 to 9999
             | 0 0 0 1 1 ? 2031-2030| earlier year
      quartz | 0 0 9 * * MON        | Did you mean "0 0 9 ? * MON"?
      quartz | 0 0 9 * * *          | Did you mean "0 0 9 * * ?"?
             | 0 0 9 ? * ?          | Did you mean "0 0 9 ? * *"?
      quartz | 0 0 9 13 * FRI       | use the dialect spring
             | 0 0 0 30 2 ?         | can never fire
             | 0 0 0 29 2 ? 2027    | can never fire
             | 0 0 0 1 * MON#2      | can never fire
             | 0 0 9 ? * 2-3        | MON,TUE in quartz (Sunday is 1) and TUE,WED in spring
             | 0 0 9 * * 6#3        | FRI#3 in quartz (Sunday is 1) and SAT#3 in spring
             | 0 0 9 * * 0          | not valid in quartz (Sunday is 1) and SUN in spring
             | 0 0 9 * * */4        | SUN,THU in quartz (Sunday is 1) and MON,FRI in spring
             | @annualy             | Did you mean "@annually"?
             | @daily 5             | is not one of
             | @reboot              | use at
      """)
  void refuses(String dialect, String expression, String says) {
    assertThatThrownBy(() -> cron(expression, dialect, null))
        .isInstanceOf(Problem.class)
        .hasMessageStartingWith("triggers[0].cron ")
        .hasMessageContaining(says);
  }

  @Test
  void refusesAnEndlessExpression() {
    assertThatThrownBy(() -> cron("1,".repeat(500_000) + "1 * * * *", null, null))
        .hasMessageContaining("up to 1000 characters");
  }
}
