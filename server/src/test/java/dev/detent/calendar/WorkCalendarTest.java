package dev.detent.calendar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.problem.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkCalendarTest {
  @Test
  void readsWhatItWrote() {
    WorkCalendar calendar =
        read(
            """
            {'weekend':['friday','Sat'],'off':['2027-05-03','2027-01-01'],'work':['2027-05-08'],'through':'2027-12-31',
             'quiet':[{'from':'22:00','to':'06:00','days':['MON']},{'from':'2027-12-20','to':'2028-01-02'},
                      {'from':'2027-06-01T10:00:00+02:00','to':'2027-06-01T12:00:00Z'}]}
            """);

    assertThat(WorkCalendar.read(Fields.of(calendar.toJson()))).isEqualTo(calendar);
    assertThat(calendar.toJson().get("weekend").toString()).isEqualTo("[\"FRI\",\"SAT\"]");
    assertThat(calendar.lastDate().orElseThrow()).hasToString("2027-12-31");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {'weekend':['S']}                                   | weekend takes weekdays
      {'weekend':[6]}                                     | weekend[0] takes text
      {'off':['2027-01-01','2027-02-30']}                 | off[1] takes a date
      {'off':['01/02/2027']}                              | off[0] takes a date
      {'off':['+999999999-12-31']}                        | off[0] takes a date
      {'off':['2027-01-01'],'work':['2027-01-01']}        | work takes dates that are not in off
      {'holidays':[]}                                     | holidays is not a known field
      {'quiet':[{'from':'9:00','to':'10:00'}]}            | quiet[0].from takes a time of day
      {'quiet':[{'from':'09:00','to':'09:00'}]}           | quiet[0].to is the same time
      {'quiet':[{'from':'09:00','to':'10:00','days':[]}]} | quiet[0].days takes one weekday
      {'quiet':[{'from':'2027-01-02','to':'2027-01-01'}]} | quiet[0].to takes a date that is not before
      {'quiet':[{'from':'2027-01-02T10:00','to':'2027-01-03'}]} | quiet[0].from takes a date and time with its offset
      {'quiet':[{'from':'09:00'}]}                        | quiet[0].to is required
      """)
  void aRefusalNamesTheField(String calendar, String start) {
    assertThatThrownBy(() -> read(calendar))
        .isInstanceOf(Problem.class)
        .hasMessageStartingWith(start);
  }

  private static WorkCalendar read(String calendar) {
    return WorkCalendar.read(Fields.of(Json.parse(calendar.replace('\'', '"'))));
  }
}
