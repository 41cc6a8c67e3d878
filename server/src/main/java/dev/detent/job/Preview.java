package dev.detent.job;

import static java.util.Objects.requireNonNull;

import dev.detent.calendar.Calendars;
import dev.detent.calendar.WorkCalendar;
import dev.detent.schedule.Timetable;
import dev.detent.schedule.Timing;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** A trigger's next times by the code that fires it, and its likely mistakes. */
public record Preview(List<Instant> times, @Nullable String dialect, List<String> warnings) {
  static Preview of(
      Handle handle, String namespace, TriggerDefinition trigger, Instant after, int count) {
    Timing timing = trigger.timing();
    Timetable timetable = new Timetables(handle).get(namespace, trigger, "trigger");
    Instant anchor = Instant.ofEpochMilli(Schedule.anchorAt(after.toEpochMilli()));
    Timetables.requireATime(timetable, anchor, after, "trigger");
    List<Instant> times = timetable.after(anchor, after).limit(count).toList();
    List<String> warnings = new ArrayList<>(timing.warnings());
    if (!timing.isDelay() && comesWithin(times, trigger.jitter())) {
      warnings.add(
          "The jitter is as long as the gap between two firings, so a run may still be waiting when the next one is due.");
    }
    Optional<LocalDate> lastDay =
        times.stream()
            .max(Comparator.naturalOrder())
            .map(time -> LocalDate.ofInstant(time, timing.zone()));
    timing
        .calendar()
        .flatMap(name -> Calendars.head(handle, namespace, name))
        .filter(
            head ->
                head.lastDate() != null && lastDay.filter(head.lastDate()::isBefore).isPresent())
        .ifPresent(
            head ->
                warnings.add(
                    WorkCalendar.runningOut(head.name(), requireNonNull(head.lastDate()))));
    return new Preview(times, timing.dialect(), warnings);
  }

  private static boolean comesWithin(List<Instant> times, Duration gap) {
    return IntStream.range(1, times.size())
        .anyMatch(index -> !times.get(index - 1).plus(gap).isBefore(times.get(index)));
  }
}
