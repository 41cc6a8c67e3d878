package dev.detent.schedule;

import static dev.detent.schedule.CronUnit.DAY_OF_MONTH;
import static dev.detent.schedule.CronUnit.HOUR;
import static dev.detent.schedule.CronUnit.MINUTE;
import static dev.detent.schedule.CronUnit.MONTH;
import static dev.detent.schedule.CronUnit.SECOND;
import static dev.detent.schedule.CronUnit.WEEKDAY;
import static dev.detent.schedule.CronUnit.YEAR;

import dev.detent.json.Words;
import dev.detent.problem.Wording;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A cron with its dialect settled and all seven fields filled in. */
record CronFields(CronText cron, CronDialect dialect, List<String> texts) {
  private static final List<CronUnit> ORDER =
      List.of(SECOND, MINUTE, HOUR, DAY_OF_MONTH, MONTH, WEEKDAY, YEAR);
  private static final Map<String, String> MACROS =
      new TreeMap<>(
          Map.of(
              "@yearly", "0 0 0 1 1 ? *",
              "@annually", "0 0 0 1 1 ? *",
              "@monthly", "0 0 0 1 * ? *",
              "@weekly", "0 0 0 ? * SUN *",
              "@daily", "0 0 0 * * ? *",
              "@midnight", "0 0 0 * * ? *",
              "@hourly", "0 0 * * * ? *"));

  static CronFields of(CronText cron, Optional<CronDialect> given) {
    if (cron.isMacro()) {
      return new CronFields(cron, given.orElse(CronDialect.UNIX), expand(cron));
    }
    int count = cron.words().size();
    if (count < 5 || count > 7) {
      throw cron.refusal(
          ("has %d %s, but takes five (minute, hour, day of month, month, weekday), six (a second"
                  + " first) or seven (a year last), with spaces between them.")
              .formatted(count, count == 1 ? "field" : "fields"));
    }
    CronDialect inferred = infer(cron.words());
    CronDialect dialect = given.orElse(inferred);
    if (!dialect.takesFieldCount(count)) {
      throw cron.refusal(
          "has %d fields, which the dialect %s does not take. Did you mean the dialect %s?"
              .formatted(count, Words.of(dialect), Words.of(inferred)));
    }
    List<String> texts = new ArrayList<>(cron.words());
    if (count == 5) {
      texts.add(0, "0");
    }
    if (count < 7) {
      texts.add("*");
    }
    CronFields fields = new CronFields(cron, dialect, texts);
    if (given.isEmpty() && count == 6) {
      WeekdayReadings.requireOne(fields.field(WEEKDAY));
    }
    return fields;
  }

  CronField field(CronUnit unit) {
    return new CronField(cron, dialect, unit, texts.get(position(unit)));
  }

  /** Refuses a field that cannot be read, and a cron that no date fits. */
  ClockPattern pattern() {
    ClockPattern pattern =
        new ClockPattern(
            new TimesOfDay(bits(HOUR), bits(MINUTE), bits(SECOND)),
            CronDays.byShape(field(DAY_OF_MONTH), field(WEEKDAY)),
            field(MONTH).values(),
            field(YEAR).values());
    if (dialect == CronDialect.QUARTZ) {
      requireOneDayField();
    }
    if (pattern.firstFrom(LocalDate.EPOCH.atStartOfDay()).isEmpty()) {
      throw cron.refusal(
          "can never fire: none of its months has such a day. The last day of a month is L.");
    }
    return pattern;
  }

  private static int position(CronUnit unit) {
    return ORDER.indexOf(unit);
  }

  private long bits(CronUnit unit) {
    return field(unit).values().toLongArray()[0];
  }

  private void requireOneDayField() {
    CronField dayOfMonth = field(DAY_OF_MONTH);
    CronField weekday = field(WEEKDAY);
    if (dayOfMonth.text().equals("?") != weekday.text().equals("?")) {
      return;
    }
    String mend = "For days that fit both, use the dialect spring; for either, two triggers.";
    if (dayOfMonth.isOpen() || weekday.isOpen()) {
      List<String> mended = new ArrayList<>(cron.words());
      int open = position(weekday.isOpen() ? WEEKDAY : DAY_OF_MONTH);
      mended.set(open, mended.get(open).equals("?") ? "*" : "?");
      mend = "Did you mean " + Wording.quote(String.join(" ", mended)) + "?";
    }
    throw cron.refusal(
        "is not a valid quartz cron: exactly one of its day-of-month and weekday fields must be ?. "
            + mend);
  }

  private static CronDialect infer(List<String> words) {
    if (words.size() == 5) {
      return CronDialect.UNIX;
    }
    return words.size() == 7 || words.contains("?") ? CronDialect.QUARTZ : CronDialect.SPRING;
  }

  private static List<String> expand(CronText cron) {
    String macro = cron.expression().toLowerCase(Locale.ROOT);
    String fields = MACROS.get(macro);
    if (fields != null) {
      return List.of(fields.split(" "));
    }
    if (macro.equals("@reboot")) {
      throw cron.refusal(
          "names no time: a cluster has no one moment at which it starts. For a single run, use at.");
    }
    List<String> known = new ArrayList<>(MACROS.keySet());
    known.add("@every 5m");
    throw cron.refusal(
        "is not one of " + String.join(", ", known) + "." + Wording.didYouMean(macro, known));
  }
}
