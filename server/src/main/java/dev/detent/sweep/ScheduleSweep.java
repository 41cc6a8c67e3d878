package dev.detent.sweep;

import dev.detent.health.Repair;
import dev.detent.job.Schedule;
import dev.detent.job.Schedules;
import dev.detent.job.Timetables;
import dev.detent.queue.Editor;
import dev.detent.queue.Locked;
import dev.detent.queue.QuartzTrigger;
import dev.detent.queue.QuartzTriggers;
import dev.detent.queue.Visit;
import dev.detent.sql.Bulk;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;

/**
 * The retry sweeper's look at schedules: each that is on needs a next time, and a trigger for it.
 */
final class ScheduleSweep {
  private static final int PAGE = Visit.MOST_ROWS;

  private static final String LACKS_TRIGGER =
      "NOT s.paused AND EXISTS (SELECT 1 FROM job WHERE id = s.job_id AND NOT paused) AND NOT "
          + QuartzTriggers.exists("'" + QuartzTrigger.SCHEDULES + "'", "0", "s.next_at", "s.id");

  private record Seen(long id, boolean lacksTrigger) {}

  private final Editor editor;
  private final QuartzTriggers triggers;
  private long after;

  ScheduleSweep(Editor editor, QuartzTriggers triggers) {
    this.editor = editor;
    this.triggers = triggers;
  }

  List<Repair> next() {
    List<Seen> page =
        editor.read(handle -> see(handle, "s.id > " + after + " ORDER BY s.id LIMIT " + PAGE));
    after = page.size() < PAGE ? 0 : page.get(PAGE - 1).id;
    List<Long> suspects = lacking(page);
    if (suspects.isEmpty() || editor.peek(work -> mended(work, suspects)).isEmpty()) {
      return List.of();
    }
    return editor.call(
        work -> {
          List<Schedule> mended =
              mended(work, lacking(see(work.handle(), "s.id IN " + Bulk.list(suspects))));
          Schedules.update(work.handle(), mended);
          triggers.insert(
              work.handle(),
              mended.stream().flatMap(schedule -> QuartzTrigger.of(schedule).stream()).toList());
          return Repair.byJob(
                  Repair.Kind.SCHEDULE_WITHOUT_TRIGGER, mended.stream().map(Schedule::jobId))
              .toList();
        });
  }

  /**
   * Leaves out those that have had their last time, and those whose job or calendar cannot be read.
   */
  private static List<Schedule> mended(Locked work, List<Long> ids) {
    List<Schedule> schedules = Schedules.byIds(work.handle(), ids);
    work.admission().load(schedules.stream().map(Schedule::jobId).toList());
    List<Schedule> mended = new ArrayList<>();
    Timetables timetables = new Timetables(work.handle());
    for (Schedule schedule : schedules) {
      work.admission()
          .job(schedule.jobId())
          .flatMap(
              job ->
                  job.trigger(schedule.triggerName())
                      .flatMap(trigger -> timetables.find(job.name().namespace(), trigger)))
          .map(
              timetable ->
                  schedule.nextAt() == null ? schedule.aimedAfter(timetable, work.now()) : schedule)
          .filter(aimed -> aimed.nextAt() != null)
          .ifPresent(mended::add);
    }
    return mended;
  }

  private static List<Long> lacking(List<Seen> schedules) {
    return schedules.stream().filter(Seen::lacksTrigger).map(Seen::id).toList();
  }

  private static List<Seen> see(Handle handle, String condition) {
    return Bulk.select(
        handle,
        "SELECT s.id, " + LACKS_TRIGGER + " FROM schedule s WHERE " + condition,
        row -> new Seen(row.getLong(1), row.getBoolean(2)));
  }
}
