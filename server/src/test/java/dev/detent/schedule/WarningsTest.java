package dev.detent.schedule;

import static dev.detent.schedule.Timings.cron;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WarningsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0/59 * * * * ?        |               | the gaps are uneven. For even gaps, use every: 59s.
      */90 * * * *          |               | only one value per hour. For even gaps, use every: 90m.
      0 0 */2 * *           |               | every: 2d
      0 0 1 */5 *           |               | starts again each year
      * 30 14 * * ?         |               | fires 60 times
      * 2 * * *             |               | in each chosen hour
      0 0 13 * FRI          |               | either one
      0 0 */1 * FRI         |               | fit both
      0 0 31 * *            |               | Months without a day 31
      0 0 12 * ?            |               | suggests a quartz cron
      @every 1d             | Europe/Zurich | moves when the clocks change
      @daily                | Etc/GMT+5     | is UTC-05:00
      TZ=Asia/Tokyo @daily  | UTC           | from UTC to Asia/Tokyo
      """)
  void warnsOfALikelyMistake(String expression, String zone, String says) {
    assertThat(cron(expression, null, zone).warnings())
        .singleElement()
        .asString()
        .contains(says)
        .endsWith(".");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "* * * * * ?",
        "* * * * *",
        "*/15 * * * *",
        "0 5/15 9-17 1/1 * ?",
        "0 0 31 1,3 *",
        "0 0 0 L * ?",
        "0 0 8 1-7 * SAT",
        "@hourly",
        "@every 1d"
      })
  void leavesAnOrdinaryScheduleAlone(String expression) {
    assertThat(cron(expression, null, "Asia/Tokyo").warnings()).isEmpty();
  }
}
