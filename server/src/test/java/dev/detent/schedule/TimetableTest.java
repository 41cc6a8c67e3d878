package dev.detent.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.calendar.WorkCalendar;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bounds and calendars. 1 May 2027 is a Saturday. */
class TimetableTest {
  private static final String LONG_WEEKEND = "{'off':['2027-05-03'],'work':['2027-05-08']}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'cron':'0 9 * * *'                       | 04-30T09:00 05-04T09:00 05-05T09:00
      'cron':'0 9 * * SAT'                     | 05-08T09:00
      'cron':'0 9 1 * *'                       | 06-01T09:00 07-01T09:00 09-01T09:00
      'cron':'0 9 1 * *','onDayOff':'next'     | 05-04T09:00 06-01T09:00 07-01T09:00
      'cron':'0 9 1 * *','onDayOff':'previous' | 04-30T09:00 06-01T09:00 07-01T09:00
      'cron':'0 9 * * *','onDayOff':'next'     | 04-30T09:00 05-04T09:00 05-05T09:00
      'cron':'0 9,17 9 * *','onDayOff':'previous' | 05-08T09:00 05-08T17:00 06-09T09:00
      'cron':'0 7 * * *','zone':'Asia/Tokyo'   | 05-03T22:00 05-04T22:00 05-05T22:00
      'every':'10h'                            | 04-30T10:00 04-30T20:00 05-04T04:00
      'delay':'20h'                            | 04-30T20:00 05-04T00:00 05-04T20:00
      'every':'2h','start':'2027-04-30T05:30:00Z'  | 04-30T05:30 04-30T07:30 04-30T09:30
      'every':'2h','start':'2020-01-01T01:00:00Z'  | 04-30T01:00 04-30T03:00 04-30T05:00
      'cron':'0 * * * *','start':'2027-04-30T05:00:00Z','end':'2027-04-30T06:00:00Z' | 04-30T05:00 04-30T06:00
      """)
  void firesOnWorkingDaysWithinItsBounds(String trigger, String expected) {
    Instant after = at("04-30T00:00");

    assertThat(timetable(trigger, LONG_WEEKEND).after(after, after).limit(3))
        .containsExactlyElementsOf(Stream.of(expected.split(" ")).map(TimetableTest::at).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {'from':'06:00','to':'18:00'}                 | 04-30T18:00 05-01T00:00 05-01T18:00
      {'from':'18:00','to':'12:00','days':['fri']}  | 04-30T06:00 04-30T12:00 05-01T12:00
      {'from':'12:00','to':'24:00'}                 | 04-30T06:00 05-01T00:00 05-01T06:00
      {'from':'2027-04-30','to':'2027-05-01'}       | 05-02T00:00 05-02T06:00 05-02T12:00
      {'from':'2027-04-30T14:00:00+02:00','to':'2027-05-01T00:00:00Z'} | 04-30T06:00 05-01T00:00 05-01T06:00
      """)
  void nothingFiresInAQuietWindow(String window, String expected) {
    Instant after = at("04-30T00:00");

    assertThat(
            timetable("'every':'6h'", "{'weekend':[],'quiet':[" + window + "]}")
                .after(after, after)
                .limit(3))
        .containsExactlyElementsOf(Stream.of(expected.split(" ")).map(TimetableTest::at).toList());
  }

  @ParameterizedTest
  @Timeout(20)
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'cron':'* * * ? * SAT,SUN'           | {'off':[]}
      'cron':'* * 2 * * ?','zone':'Europe/Zurich' | {'quiet':[{'from':'01:00','to':'04:00'}]}
      'every':'100ms'                      | {'weekend':['MON','TUE','WED','THU','FRI','SAT','SUN']}
      'cron':'0 9 * * *','onDayOff':'next' | {'weekend':['MON','TUE','WED','THU','FRI','SAT','SUN']}
      'delay':'1s'                         | {'quiet':[{'from':'2020-01-01','to':'9999-12-31'}]}
      'at':'2027-05-01T12:00:00Z'          | {'off':[]}
      """)
  void findsThatACalendarExcludesEveryTime(String trigger, String calendar) {
    assertThat(timetable(trigger, calendar).excludesAllAfter(at("04-30T00:00"), at("04-30T00:00")))
        .isTrue();
  }

  /**
   * In turn: fired and then made a day off; fired early and then no longer; moved into the past.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      0 9 5 * * | next     | {}                     | {'off':['2027-05-05']} | 05-05T12:00 | 06-07T09:00
      0 9 5 * * | previous | {'off':['2027-05-05']} | {}                     | 05-04T12:00 | 06-04T09:00
      0 9 5 * * | previous | {}                     | {'off':['2027-05-05']} | 05-04T12:00 | 05-04T09:00
      0 9 5 * * | next     | {'off':['2027-05-05']} | {}                     | 05-05T12:00 | 05-05T09:00
      0 9 5 * * | next     | {}                     | {'off':['2027-05-05']} | 05-04T12:00 | 05-06T09:00
      0 9 * * * | previous | {}                     | {'off':['2027-05-05']} | 05-04T12:00 | 05-06T09:00
      0 9,17 * * * | next  | {}                     | {'off':['2027-05-05']} | 05-05T12:00 | 05-06T09:00
      0 9 5 * * | next | {'quiet':[{'from':'2027-05-05','to':'2027-05-05'}]} | {} | 05-04T12:00 | 05-05T09:00
      """)
  void anEditNeitherRepeatsNorLosesAMovedFiring(
      String cron, String onDayOff, String old, String edited, String time, String expected) {
    String trigger = "'cron':'%s','onDayOff':'%s'".formatted(cron, onDayOff);
    Timetable before = timetable(trigger, old);
    Timetable after = timetable(trigger, edited);
    Instant now = at(time);

    Instant passed = after.resumption(before, now, before.next(now, now).orElseThrow(), now);

    assertThat(after.next(now, passed)).contains(at(expected));
  }

  /** The 8th is a Saturday. */
  @ParameterizedTest
  @CsvSource({
    "previous, next,     05-07T12:00, 06-08T09:00",
    "next,     previous, 05-07T12:00, 05-07T09:00",
    "skip,     next,     05-07T12:00, 05-10T09:00",
    "skip,     previous, 05-06T12:00, 05-07T09:00",
    "next,     skip,     05-07T12:00, 06-08T09:00"
  })
  void aChangeOfOnDayOffNeitherRepeatsNorLosesAFiring(
      String old, String edited, String time, String expected) {
    String trigger = "'cron':'0 9 8 * *','onDayOff':'%s'";
    Timetable before = timetable(trigger.formatted(old), "{}");
    Timetable after = timetable(trigger.formatted(edited), "{}");
    Instant now = at(time);

    Instant passed = after.resumption(before, now, before.next(now, now).orElseThrow(), now);

    assertThat(after.next(now, passed)).contains(at(expected));
  }

  @Test
  void inHindsightEveryKeepsItsPhaseBeforeItsAnchor() {
    assertThat(
            timetable("'every':'7h'", "{'weekend':[]}")
                .inHindsight(at("05-01T00:00"), at("04-30T10:00"))
                .limit(3))
        .containsExactly(at("04-30T10:00"), at("04-30T17:00"), at("05-01T00:00"));
  }

  /** The reference looks at each time alone, over weeks in which the clocks change. */
  @Property(seed = "5", tries = 150)
  void agreesWithJudgingEachTimeByItsClock(@ForAll long seed) {
    Random random = new Random(seed);
    String zone = pick(random, "Europe/Zurich", "America/Havana", "Australia/Lord_Howe", "UTC");
    String rhythm =
        pick(
            random,
            "'cron':'*/20 * * * *'",
            "'cron':'30 2,23 * * *'",
            "'every':'97m'",
            "'cron':'0 0 * * FRI-MON'");
    Instant from = at(pick(random, "03-08T00:00", "10-01T00:00"));
    Instant until = from.plus(40, ChronoUnit.DAYS);
    Set<LocalDate> off = randomDays(random, from);
    LocalTime quietFrom = LocalTime.of(random.nextInt(24), 10);
    LocalTime quietTo = LocalTime.of(random.nextInt(24), 30);
    String trigger = rhythm + ",'zone':'" + zone + "'";
    Timetable timetable =
        timetable(
            trigger,
            "{'weekend':['SUN'],'off':%s,'quiet':[{'from':'%s','to':'%s'}]}"
                .formatted(Json.text(off), quietFrom, quietTo));
    Predicate<LocalDateTime> open =
        reading -> {
          boolean begun = !reading.toLocalTime().isBefore(quietFrom);
          boolean ended = !reading.toLocalTime().isBefore(quietTo);
          boolean quiet = quietFrom.isBefore(quietTo) ? begun && !ended : begun || !ended;
          return !quiet
              && reading.getDayOfWeek() != DayOfWeek.SUNDAY
              && !off.contains(reading.toLocalDate());
        };

    assertAgrees(
        timetable,
        from,
        until,
        Timings.times(Timings.read("{" + trigger + "}"), from)
            .takeWhile(until::isAfter)
            .filter(time -> open.test(LocalDateTime.ofInstant(time, ZoneId.of(zone))))
            .toList());
  }

  @Property(seed = "5", tries = 150)
  void agreesWithMovingEachTimeADayAtATime(@ForAll long seed, @ForAll boolean forward) {
    Random random = new Random(seed);
    String cron =
        pick(
            random,
            "'cron':'0 9,17 1,15,L * *'",
            "'cron':'0 0 * * SAT'",
            "'cron':'59 23 * * *'",
            "'cron':'0 0 9 31 12 ? 2026'");
    Instant from = at("01-01T00:00").minusSeconds(random.nextInt(500_000));
    Instant until = from.plus(40, ChronoUnit.DAYS);
    Set<LocalDate> off = randomDays(random, from.minus(5, ChronoUnit.DAYS));
    Predicate<OffsetDateTime> working =
        time -> time.getDayOfWeek().getValue() <= 5 && !off.contains(time.toLocalDate());

    assertAgrees(
        timetable(
            cron + ",'onDayOff':'" + (forward ? "next'" : "previous'"),
            "{'off':" + Json.text(off) + "}"),
        from,
        until,
        Timings.times(Timings.read("{" + cron + "}"), from.minus(60, ChronoUnit.DAYS))
            .takeWhile(until.plus(60, ChronoUnit.DAYS)::isAfter)
            .map(
                time ->
                    Stream.iterate(
                            time.atOffset(ZoneOffset.UTC), day -> day.plusDays(forward ? 1 : -1))
                        .filter(working)
                        .findFirst()
                        .orElseThrow()
                        .toInstant())
            .filter(time -> time.isAfter(from) && time.isBefore(until))
            .distinct()
            .sorted()
            .toList());
  }

  private static void assertAgrees(
      Timetable timetable, Instant from, Instant until, List<Instant> expected) {
    assertThat(timetable.after(from, from).takeWhile(until::isAfter).toList()).isEqualTo(expected);
    assertThat(timetable.count(from, from.plusMillis(1), until)).isEqualTo(expected.size());
    if (!expected.isEmpty()) {
      assertThat(timetable.between(from, expected.get(0), until.minusMillis(1)))
          .isEqualTo(new Stretch(expected.size(), expected.get(expected.size() - 1)));
      assertThat(timetable.firing(from, expected.get(0), until, expected.size() / 2))
          .isEqualTo(expected.get(expected.size() / 2));
    }
  }

  private static Set<LocalDate> randomDays(Random random, Instant from) {
    return random
        .ints(12, 0, 40)
        .mapToObj(LocalDate.ofInstant(from, ZoneOffset.UTC)::plusDays)
        .collect(Collectors.toSet());
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static Timetable timetable(String trigger, String calendar) {
    return Timings.read("{'calendar':'days'," + trigger + "}")
        .timetable(WorkCalendar.read(Fields.of(Json.parse(calendar.replace('\'', '"')))));
  }

  private static Instant at(String monthToMinute) {
    return Instant.parse("2027-" + monthToMinute + ":00Z");
  }
}
