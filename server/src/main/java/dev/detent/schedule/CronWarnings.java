package dev.detent.schedule;

import static dev.detent.schedule.CronUnit.DAY_OF_MONTH;
import static dev.detent.schedule.CronUnit.HOUR;
import static dev.detent.schedule.CronUnit.MINUTE;
import static dev.detent.schedule.CronUnit.MONTH;
import static dev.detent.schedule.CronUnit.SECOND;
import static dev.detent.schedule.CronUnit.WEEKDAY;

import java.time.Month;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Valid crons that often do not mean what their authors think. */
final class CronWarnings {
  private static final Pattern OPEN_STEP = Pattern.compile("(?:\\*|\\w*)/(\\d+)");
  private static final Pattern LATE_DAY = Pattern.compile("(29|30|31)[Ww]?");

  private CronWarnings() {}

  /** Takes fields that have been read without a refusal. */
  static List<String> about(CronFields cron) {
    return Stream.of(
            unevenStep(cron.field(SECOND), "minute", "s"),
            unevenStep(cron.field(MINUTE), "hour", "m"),
            unevenStep(cron.field(HOUR), "day", "h"),
            unevenStep(cron.field(DAY_OF_MONTH), "month", "d"),
            unevenStep(cron.field(MONTH), "year", ""),
            burst(cron.field(SECOND), cron.field(MINUTE)),
            burst(cron.field(MINUTE), cron.field(HOUR)),
            twoDayFields(cron.field(DAY_OF_MONTH), cron.field(WEEKDAY)),
            shortMonths(cron.field(DAY_OF_MONTH), cron.field(MONTH)),
            missingField(cron))
        .flatMap(Optional::stream)
        .toList();
  }

  /** The suffix is the unit as {@code every} writes it, or empty where it has none. */
  private static Optional<String> unevenStep(CronField field, String cycle, String suffix) {
    Matcher open = OPEN_STEP.matcher(field.text());
    if (!open.matches()) {
      return Optional.empty();
    }
    int step = Integer.parseInt(open.group(1));
    int size = field.unit().size();
    if (size % step == 0) {
      return Optional.empty();
    }
    String effect = step > size ? "it picks only one value per " + cycle : "the gaps are uneven";
    String mend = suffix.isEmpty() ? "" : " For even gaps, use every: " + step + suffix + ".";
    return Optional.of(
        "The step %s in the %s field starts again each %s, so %s.%s"
            .formatted(field.text(), field.unit().label, cycle, effect, mend));
  }

  private static Optional<String> burst(CronField finer, CronField coarser) {
    if (!finer.isOpen() || coarser.values().cardinality() == coarser.unit().size()) {
      return Optional.empty();
    }
    return Optional.of(
        "The %1$s field is *, so this fires %3$s in each chosen %2$s. For its first %1$s only, write 0."
            .formatted(
                finer.unit().label,
                coarser.unit().label,
                finer.unit() == SECOND ? "60 times" : "60 times or more"));
  }

  private static Optional<String> twoDayFields(CronField dayOfMonth, CronField weekday) {
    if (dayOfMonth.dialect() != CronDialect.UNIX || dayOfMonth.isOpen() || weekday.isOpen()) {
      return Optional.empty();
    }
    return Optional.of(
        CronDays.eitherSuffices(dayOfMonth, weekday)
            ? "Both day fields are set, so this fires on days that fit either one. For days that fit"
                + " both, use the dialect spring, or a weekday such as MON#1."
            : "A day field starts with *, so this fires only on days that fit both day fields.");
  }

  private static Optional<String> shortMonths(CronField dayOfMonth, CronField month) {
    Matcher late = LATE_DAY.matcher(dayOfMonth.text());
    if (!late.matches()) {
      return Optional.empty();
    }
    int day = Integer.parseInt(late.group(1));
    if (month.values().stream().allMatch(number -> Month.of(number).minLength() >= day)) {
      return Optional.empty();
    }
    return Optional.of(
        "Months without a day " + day + " are left out. The last day of a month is L.");
  }

  private static Optional<String> missingField(CronFields cron) {
    if (cron.dialect() != CronDialect.UNIX || !cron.cron().words().contains("?")) {
      return Optional.empty();
    }
    return Optional.of(
        "Five fields are read as unix, with the minute first. A ? suggests a quartz cron, which has"
            + " six, with the second first.");
  }
}
