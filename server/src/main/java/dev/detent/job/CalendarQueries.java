package dev.detent.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.calendar.Calendars;
import dev.detent.calendar.WorkCalendar;
import dev.detent.json.Json;
import dev.detent.sql.Database;
import dev.detent.sql.Page;
import java.util.Optional;

/** Calendars as the API shows them. */
public final class CalendarQueries {
  private final Database database;

  public CalendarQueries(Database database) {
    this.database = database;
  }

  public Optional<WorkCalendar> find(String namespace, String name) {
    return database.read(handle -> Calendars.find(handle, namespace, name));
  }

  public Page<Calendars.Head> list(String namespace, String afterName, int limit) {
    return database.read(handle -> Calendars.list(handle, namespace, afterName, limit));
  }

  public ObjectNode describe(String namespace, String name, WorkCalendar calendar) {
    ObjectNode json = Json.object().put("name", name);
    json.setAll(calendar.toJson());
    return json.putPOJO("lastDate", calendar.lastDate().orElse(null))
        .putPOJO("usedBy", database.read(handle -> CalendarUses.jobNames(handle, namespace, name)));
  }
}
