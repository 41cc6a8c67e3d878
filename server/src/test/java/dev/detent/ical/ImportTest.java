package dev.detent.ical;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.calendar.WorkCalendar;
import dev.detent.json.Words;
import dev.detent.problem.Problem;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the events here, a space stands for a line break. */
@Timeout(30)
class ImportTest {
  private static final LocalDate TODAY = LocalDate.of(2027, 1, 15);
  private static final Titles USUAL = new Titles(List.of(), List.of(), List.of());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      DTSTART;VALUE=DATE:20270501                                      | 05-01
      DTSTART:20270501 DTEND:20270501                                  | 05-01
      DTSTART;VALUE=DATE:20270430 DTEND;VALUE=DATE:20270503            | 04-30 05-01 05-02
      DTSTART;VALUE=DATE:20270430 DURATION:P2D                         | 04-30 05-01
      DTSTART:20270501T090000 DTEND:20270501T180000                    | 05-01
      DTSTART:20270501T220000 DURATION:PT3H                            | 05-01 05-02
      DTSTART;TZID=Asia/Tokyo:20270501T000000 DTEND;TZID=Asia/Tokyo:20270502T000000 | 05-01
      DTSTART;TZID=Asia/Tokyo:20270501T000000 DTEND:20270501T150000Z   | 05-01
      DTSTART;TZID="Office":20270501T000000 DTEND;TZID="Office":20270501T235959 | 05-01
      DTSTART:20270501T090000Z DTEND:20270501T100000Z                  | 05-01
      DTSTART:19701126 RRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=4TH          | 11-25
      DTSTART:16010101 RRULE:FREQ=YEARLY                               | 01-01
      DTSTART:20270501 RRULE:FREQ=WEEKLY;COUNT=3 EXDATE:20270508       | 05-01 05-15
      DTSTART:20270501 RRULE:FREQ=DAILY;UNTIL=20270502T000000Z         | 05-01 05-02
      DTSTART;TZID=Asia/Tokyo:20270501T080000 RRULE:FREQ=DAILY;UNTIL=20270501T230000Z | 05-01 05-02
      DTSTART:20270131 RRULE:FREQ=MONTHLY;COUNT=3                      | 01-31 03-31 05-31
      DTSTART:20270501 RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30       | 05-01
      DTSTART:20270501 RDATE:20270601,20270701                         | 05-01 06-01 07-01
      DTSTART:20270501T100000 RDATE;VALUE=PERIOD:20270601T100000/PT20H | 05-01 06-01 06-02
      DTSTART:20270501 STATUS:CANCELLED                                |
      DTSTART:20271031 DESCRIPTION:Observance                          |
      DTSTART:20270501 BEGIN:VALARM DURATION:P5D END:VALARM            | 05-01
      """)
  void takesOffTheDaysThatAnEventTouches(String event, String days) {
    assertThat(daysOffThisYear(read(file(event), USUAL))).isEqualTo(requireNonNullElse(days, ""));
  }

  @Test
  void anExceptionStandsInForOneOccurrence() {
    String file =
        file(
            "UID:a RECURRENCE-ID:20270508 DTSTART:20270509",
            "UID:a DTSTART:20270501 RRULE:FREQ=WEEKLY;COUNT=4",
            "UID:a RECURRENCE-ID:20270515 DTSTART:20270515 STATUS:CANCELLED");

    assertThat(daysOffThisYear(read(file, USUAL))).isEqualTo("05-01 05-09 05-22");
  }

  @Test
  void anEndlessRuleIsExpandedTenYearsEachWay() {
    Import file = read(file("DTSTART:19700101 RRULE:FREQ=YEARLY"), USUAL);

    assertThat(file.dates(Titles.Meaning.OFF)).hasSize(21).endsWith(LocalDate.of(2037, 1, 1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      上班(补春节假期)       | WORK
      春节 补班 第1天/共2天  | WORK
      国庆节（班）           | WORK
      補行上班               | WORK
      Make-up working day    | WORK
      春节假期               | OFF
      春节（休）             | OFF
      停止上班               | OFF
      Non-working day        | OFF
      Network day            | OFF
      """)
  void tellsAMakeUpDayByItsTitle(String title, Titles.Meaning meaning) {
    String file = file("DTSTART:20270508 SUMMARY:?").replace("?", title);

    assertThat(read(file, USUAL).days())
        .containsExactly(new Import.Day(LocalDate.of(2027, 5, 8), meaning, Set.of(title)));
  }

  @Test
  void theUsersWordsOverruleAndWorkWinsASharedDay() {
    Import file =
        read(
            file(
                "DTSTART:20270501 DTEND:20270503 SUMMARY:Rest",
                "DTSTART:20270502 SUMMARY:Stocktaking",
                "DTSTART:20270503 SUMMARY:Birthday",
                "DTSTART:20270504 SUMMARY:Workday"),
            new Titles(List.of("birth", "typo"), List.of("workday"), List.of("STOCK")));

    assertThat(file.days())
        .extracting(day -> Words.of(day.read()))
        .containsExactly("off", "work", "ignored", "off");
    assertThat(file.warnings()).containsExactly("No title has \"typo\" in it.");
  }

  @Test
  void timesInUtcAreReadInTheZoneThatIsNamed() {
    String file = file("DTSTART:20270430T160000Z DTEND:20270501T160000Z");

    assertThat(
            daysOffThisYear(
                Import.of(
                    file.getBytes(UTF_8), USUAL, Optional.of(ZoneId.of("Asia/Shanghai")), TODAY)))
        .isEqualTo("05-01");
    assertThat(
            daysOffThisYear(
                read(file.replace("VERSION:2.0", "X-WR-TIMEZONE:Asia/Shanghai"), USUAL)))
        .isEqualTo("05-01");
    assertThatThrownBy(() -> read(file, USUAL)).hasMessageContaining("parameter zone");
  }

  @Test
  void takesFilesAsEditorsAndFeedsLeaveThem() {
    String file = file("DTSTART:20270508 SUMMARY:补班");
    String bytes = new String(file.getBytes(UTF_8), ISO_8859_1);
    int insideACharacter = bytes.indexOf("SUMMARY:") + 9;

    for (byte[] variant :
        List.of(
            ("\uFEFF" + file).getBytes(UTF_8),
            file.replace("\r\n", "\n\n").strip().getBytes(UTF_8),
            file.replace("\r\n", " \r\n  \r\n").getBytes(UTF_8),
            (file("DTSTART:20270101") + file).getBytes(UTF_8),
            new StringBuilder(bytes)
                .insert(insideACharacter, "\n ")
                .toString()
                .getBytes(ISO_8859_1))) {
      assertThat(Import.of(variant, USUAL, Optional.empty(), TODAY).dates(Titles.Meaning.WORK))
          .containsExactly(LocalDate.of(2027, 5, 8));
    }
    assertThatThrownBy(
            () -> Import.of(file.getBytes(Charset.forName("GBK")), USUAL, Optional.empty(), TODAY))
        .hasMessageContaining("not UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      SUMMARY:x                                                     | no DTSTART
      DTSTART:20270230                                              | FEBRUARY 30
      DTSTART:20270502 DTEND:20270501                               | must end after
      DTSTART:20270501 DTEND:99990101                               | over 30000 days
      DTSTART:20270501 RRULE:FREQ=SECONDLY                          | daily at most
      DTSTART:20270501 RRULE:FREQ=DAILY;BYSECOND=1,2                | only days
      DTSTART:20270501 RRULE:RSCALE=CHINESE;FREQ=YEARLY             | Gregorian
      DTSTART:00010101 RRULE:FREQ=DAILY;COUNT=999999999;BYDAY=MO,TU,WE | try over
      DTSTART:20270501 RRULE:FREQ=WEEKLY EXRULE:FREQ=MONTHLY        | EXRULE
      DTSTART:20270501 END:VTODO                                    | not iCalendar
      """)
  void refusesWhatItWouldMisreadOrNeverFinish(String event, String says) {
    assertThatThrownBy(() -> read(file(event), USUAL))
        .isInstanceOf(Problem.class)
        .hasMessageContaining(says);
  }

  @Property(seed = "5", tries = 500)
  void aDamagedFileGivesDaysOrARefusal(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] file =
        file(
                "UID:a SUMMARY:补班 DTSTART;TZID=Asia/Tokyo:20270501T080000 DURATION:P1DT2H RRULE:FREQ=MONTHLY;INTERVAL=2;BYDAY=-1SA,2MO;BYSETPOS=1;UNTIL=20280101T000000Z",
                "UID:a RECURRENCE-ID:20270508 DTSTART:20270509 RDATE:20270601T100000/PT20H EXDATE:20270701")
            .getBytes(UTF_8);
    byte[] marks = "0129;:=,-/TZ\n\" ".getBytes(UTF_8);
    random
        .ints(2, 0, file.length)
        .forEach(index -> file[index] = marks[random.nextInt(marks.length)]);

    try {
      assertThat(Import.of(file, USUAL, Optional.empty(), TODAY).days())
          .hasSizeLessThanOrEqualTo(WorkCalendar.MOST_DATES);
    } catch (Problem refusal) {
      assertThat(refusal.kind()).isEqualTo(Problem.Kind.INVALID);
    }
  }

  private static String daysOffThisYear(Import file) {
    return file.dates(Titles.Meaning.OFF).stream()
        .filter(date -> date.getYear() == 2027)
        .map(date -> date.toString().substring(5))
        .collect(Collectors.joining(" "));
  }

  private static Import read(String file, Titles titles) {
    return Import.of(file.getBytes(UTF_8), titles, Optional.empty(), TODAY);
  }

  private static String file(String... events) {
    return Stream.of(events)
        .map(event -> "BEGIN:VEVENT " + event + " END:VEVENT ")
        .collect(Collectors.joining("", "BEGIN:VCALENDAR VERSION:2.0 ", "END:VCALENDAR "))
        .replace(" ", "\r\n");
  }
}
