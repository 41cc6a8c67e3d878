package dev.detent.schedule;

import java.util.BitSet;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two day fields: {@code L}, {@code W}, {@code #}, and how a dialect combines them. */
final class CronDays {
  private static final int SATURDAY = 6;
  private static final Pattern DAY =
      Pattern.compile("(?:L(?:-(?<back>\\d{1,9}))?|(?<day>\\d+))(?<workday>W)?");
  private static final Pattern LAST_WEEKDAY = Pattern.compile("(\\w+)L");
  private static final Pattern NTH_WEEKDAY = Pattern.compile("(\\w+)#(.*)");

  private CronDays() {}

  /** For each of {@link MonthShape#ALL}, the days that fire: bit n for day n. */
  static List<Long> byShape(CronField dayOfMonth, CronField weekday) {
    var byDate = dayOfMonth.items().stream().map(item -> dateRule(dayOfMonth, item)).toList();
    var byWeekday = weekday.items().stream().map(item -> weekdayRule(weekday, item)).toList();
    boolean either = eitherSuffices(dayOfMonth, weekday);
    return MonthShape.ALL.stream()
        .map(
            month -> {
              long dates = union(byDate, month);
              long weekdays = union(byWeekday, month);
              return either ? dates | weekdays : dates & weekdays;
            })
        .toList();
  }

  /** Vixie cron looks at the first character only, so a stepped star still makes both apply. */
  static boolean eitherSuffices(CronField dayOfMonth, CronField weekday) {
    return dayOfMonth.dialect() == CronDialect.UNIX
        && !dayOfMonth.startsWithStar()
        && !weekday.startsWithStar();
  }

  private static long union(List<ToLongFunction<MonthShape>> rules, MonthShape month) {
    long days = 0;
    for (ToLongFunction<MonthShape> rule : rules) {
      days |= rule.applyAsLong(month);
    }
    return days;
  }

  private static ToLongFunction<MonthShape> dateRule(CronField field, String item) {
    Matcher single = DAY.matcher(item);
    if (single.matches()) {
      ToIntFunction<MonthShape> day = singleDay(field, single);
      return single.group("workday") == null
          ? month -> month.day(day.applyAsInt(month))
          : month -> month.nearestWorkday(day.applyAsInt(month));
    }
    if (item.contains("L") || item.contains("W")) {
      throw field.refusal("L and W only as in L, L-3, 15W, LW and L-3W", item, "");
    }
    long days = field.values(item).toLongArray()[0];
    return month -> days & month.allDays();
  }

  private static ToIntFunction<MonthShape> singleDay(CronField field, Matcher single) {
    if (single.group("day") != null) {
      int day = field.value(single.group("day"));
      return month -> day;
    }
    int back = single.group("back") == null ? 0 : Integer.parseInt(single.group("back"));
    if (back > 30) {
      throw field.refusal("L-1 to L-30", single.group(), "");
    }
    return month -> month.length() - back;
  }

  private static ToLongFunction<MonthShape> weekdayRule(CronField field, String item) {
    if (item.equals("L")) {
      if (field.dialect() != CronDialect.QUARTZ) {
        throw field.refusal(
            "L only after a weekday, as in FRIL",
            item,
            " For the end of the week, write SAT or SUN.");
      }
      return month -> month.each(SATURDAY);
    }
    Matcher last = LAST_WEEKDAY.matcher(item);
    if (last.matches()) {
      int weekday = field.value(last.group(1));
      return month -> month.last(weekday);
    }
    Matcher nth = NTH_WEEKDAY.matcher(item);
    if (nth.matches()) {
      int weekday = field.value(nth.group(1));
      if (!nth.group(2).matches("[1-5]")) {
        throw field.refusal("1 to 5 after #", item, " The last Friday of a month is FRIL.");
      }
      int week = Integer.parseInt(nth.group(2));
      return month -> month.nth(weekday, week);
    }
    BitSet weekdays = field.values(item);
    return month -> {
      long days = 0;
      for (int day = weekdays.nextSetBit(0); day >= 0; day = weekdays.nextSetBit(day + 1)) {
        days |= month.each(day);
      }
      return days;
    };
  }
}
