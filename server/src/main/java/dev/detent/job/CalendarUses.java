package dev.detent.job;

import dev.detent.sql.Bulk;
import dev.detent.sql.Column;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Which jobs name which calendars. Only the holder of the cluster's lock writes it. */
public final class CalendarUses {
  private static final String OF_CALENDAR =
      " FROM calendar_use u JOIN job j ON j.id = u.job_id WHERE u.namespace = ? AND u.calendar = ?";

  private CalendarUses() {}

  public static void record(Handle handle, long jobId, String namespace, JobDefinition definition) {
    forget(handle, jobId);
    Bulk.insert(
        handle,
        "INSERT INTO calendar_use",
        List.<Column<String>>of(
            new Column<>("job_id", calendar -> jobId),
            new Column<>("namespace", calendar -> namespace),
            new Column<>("calendar", calendar -> calendar)),
        definition.triggers().stream()
            .flatMap(trigger -> trigger.timing().calendar().stream())
            .distinct()
            .toList());
  }

  public static void forget(Handle handle, long jobId) {
    handle.execute("DELETE FROM calendar_use WHERE job_id = ?", jobId);
  }

  public static List<Long> jobIds(Handle handle, String namespace, String calendar) {
    return Bulk.select(
        handle, "SELECT j.id" + OF_CALENDAR, row -> row.getLong(1), namespace, calendar);
  }

  public static List<String> jobNames(Handle handle, String namespace, String calendar) {
    return Bulk.select(
        handle,
        "SELECT j.name" + OF_CALENDAR + " ORDER BY j.name",
        row -> row.getString(1),
        namespace,
        calendar);
  }
}
