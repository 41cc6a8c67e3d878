package dev.detent.schedule;

import static java.util.stream.Collectors.joining;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Six fields may be Quartz's or Spring's, and a wrong guess at a numbered weekday is a day off. */
final class WeekdayReadings {
  /** A number other than a step or a week, or a step from wherever the week starts. */
  private static final Pattern NUMBERED =
      Pattern.compile("(?:^|[,-])\\d|(?:^|,)\\*?/0*[2-6](?!\\d)");

  private static final Pattern IN_MONTH = Pattern.compile("(\\w+)(L|#[1-5])");

  private WeekdayReadings() {}

  static void requireOne(CronField weekday) {
    if (!NUMBERED.matcher(weekday.text()).find()) {
      return;
    }
    Optional<String> quartz = reading(weekday, CronDialect.QUARTZ);
    Optional<String> spring = reading(weekday, CronDialect.SPRING);
    if (quartz.isEmpty() && spring.isEmpty()) {
      return; // Reading the field says what is wrong with it.
    }
    throw weekday
        .cron()
        .refusal(
            ("needs a dialect: the weekday %s is %s in quartz (Sunday is 1) and %s in spring (Monday is 1)."
                    + " Set dialect, or name the days.")
                .formatted(
                    Wording.quote(weekday.text()),
                    quartz.orElse("not valid"),
                    spring.orElse("not valid")));
  }

  private static Optional<String> reading(CronField weekday, CronDialect dialect) {
    CronField field = new CronField(weekday.cron(), dialect, weekday.unit(), weekday.text());
    try {
      return Optional.of(
          field.items().stream().map(item -> named(field, item)).collect(joining(",")));
    } catch (Problem notInThisDialect) {
      return Optional.empty();
    }
  }

  private static String named(CronField field, String item) {
    List<String> names = field.unit().shortNames();
    if (item.equals("L") && field.dialect() == CronDialect.QUARTZ) {
      return "SAT";
    }
    Matcher inMonth = IN_MONTH.matcher(item);
    if (inMonth.matches()) {
      return names.get(field.value(inMonth.group(1))) + inMonth.group(2);
    }
    return field.values(item).stream().mapToObj(names::get).collect(joining(","));
  }
}
