package dev.detent.schedule;

import dev.detent.json.Words;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One field of a cron, and the syntax that all fields share: lists, ranges, steps and names. */
record CronField(CronText cron, CronDialect dialect, CronUnit unit, String text) {
  private static final Pattern ITEM =
      Pattern.compile("(?:\\*|(?<from>\\w+)(?:-(?<to>\\w+))?)?(?:/(?<step>\\d{1,9}))?");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

  /** The parts between commas, in upper case. */
  List<String> items() {
    List<String> items = List.of(text.toUpperCase(Locale.ROOT).split(",", -1));
    if (items.contains("")) {
      throw refusal("a value on each side of a comma, with no space", text, "");
    }
    return items;
  }

  boolean isOpen() {
    return text.equals("*") || text.equals("?");
  }

  boolean startsWithStar() {
    return isOpen() || text.startsWith("*") || text.startsWith("/");
  }

  BitSet values() {
    BitSet values = new BitSet();
    items().forEach(item -> values.or(values(item)));
    return values;
  }

  BitSet values(String item) {
    BitSet values = new BitSet();
    boolean dayField = unit == CronUnit.DAY_OF_MONTH || unit == CronUnit.WEEKDAY;
    if (text.equals("*") || (dayField && text.equals("?"))) {
      values.set(unit.least, unit.most + 1);
      return values;
    }
    Matcher parts = ITEM.matcher(item);
    if (!parts.matches()) {
      String mend = item.contains("?") ? " A ? stands alone, in a day field." : "";
      throw refusal("*, a value, a range (a-b), a step (*/n) or a list (a,b)", item, mend);
    }
    int from = weekStartsOnMonday() ? 1 : least();
    int to = most();
    if (parts.group("from") != null) {
      from = number(parts.group("from"));
      if (parts.group("to") != null) {
        to = number(parts.group("to"));
      } else if (parts.group("step") == null) {
        to = from;
      }
    }
    if (to < from) {
      if (unit == CronUnit.YEAR) {
        throw refusal("a range from the earlier year to the later", item, "");
      }
      to += unit.size();
    }
    int step = parts.group("step") == null ? 1 : step(parts.group("step"), item);
    for (int number = from; number <= to; number += step) {
      values.set(valueOf(number));
    }
    return values;
  }

  /** One number or name, within the unit's own range. */
  int value(String word) {
    return valueOf(number(word));
  }

  Problem refusal(String takes, String got, String mend) {
    return cron.refusal(
        "is not a valid %s cron: its %s field takes %s, but got %s.%s"
            .formatted(Words.of(dialect), unit.label, takes, Wording.quote(got), mend));
  }

  private int valueOf(int number) {
    return unit.least + (number - least()) % unit.size();
  }

  private int step(String digits, String item) {
    int step = Integer.parseInt(digits);
    // Quartz refuses a step that leaves its field. The others run with it, and get a warning.
    if (step == 0 || (dialect == CronDialect.QUARTZ && step > unit.size())) {
      String mend = step == 0 ? "" : " For a longer interval, use every in place of cron.";
      throw refusal("a step of 1 to " + unit.size(), item, mend);
    }
    return step;
  }

  /** A number or a name, as the dialect numbers it. */
  private int number(String word) {
    if (NUMBER.matcher(word).matches()) {
      int number = Integer.parseInt(word);
      if (number >= least() && number <= most()) {
        return number;
      }
    }
    List<String> names = unit.names();
    for (int index = 0; index < names.size(); index++) {
      if (word.length() >= 3 && names.get(index).startsWith(word)) {
        return index == 0 && weekStartsOnMonday() ? 7 : least() + index;
      }
    }
    String takes = least() + " to " + most();
    if (!names.isEmpty()) {
      takes += " or " + unit.shortNames().get(0) + " to " + unit.shortNames().get(names.size() - 1);
    }
    throw refusal(takes, word, mend(word));
  }

  private String mend(String word) {
    if (word.equals("0") && unit == CronUnit.WEEKDAY) {
      return " In this dialect Sunday is 1, or SUN.";
    }
    if (word.equals("0") && unit != CronUnit.YEAR) {
      return " It counts from 1.";
    }
    if (unit.least == 0 && word.equals(String.valueOf(unit.size()))) {
      return " It counts from 0.";
    }
    return word.matches("[A-Z]{2,}") ? Wording.didYouMean(word, unit.shortNames()) : "";
  }

  /** Spring takes 0 for Sunday too, but its steps count from Monday and end on Sunday. */
  private boolean weekStartsOnMonday() {
    return unit == CronUnit.WEEKDAY && dialect == CronDialect.SPRING;
  }

  private int least() {
    return unit == CronUnit.WEEKDAY ? dialect.sunday() : unit.least;
  }

  private int most() {
    return unit == CronUnit.WEEKDAY ? 7 : unit.most;
  }
}
