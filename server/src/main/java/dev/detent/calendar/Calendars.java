package dev.detent.calendar;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import dev.detent.sql.Bulk;
import dev.detent.sql.Page;
import dev.detent.sql.Sha256;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The table of calendars. Only the holder of the cluster's lock writes it. */
public final class Calendars {
  private static final int CACHED_DATES = 200_000;
  private static final int DATES_WORTH_OF_THE_REST = 200;
  private static final String HEADS =
      "SELECT name, last_day, updated_at FROM calendar WHERE namespace = ? AND ";

  /** By the hash of their text, so an entry is right for any database and any transaction. */
  private static final Cache<String, WorkCalendar> PARSED =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CACHED_DATES)
          .<String, WorkCalendar>weigher(
              (hash, each) -> each.off().size() + each.work().size() + DATES_WORTH_OF_THE_REST)
          .build();

  /** A calendar without its dates. */
  public record Head(String name, @Nullable LocalDate lastDate, Instant updatedAt) {}

  private Calendars() {}

  /** Empty also if what is stored is damaged, which saving it again mends. */
  public static Optional<WorkCalendar> find(Handle handle, String namespace, String name) {
    String from = " FROM calendar WHERE namespace = ? AND name = ?";
    return Bulk.select(handle, "SELECT sha256" + from, row -> row.getString(1), namespace, name)
        .stream()
        .findFirst()
        .flatMap(
            hash ->
                Optional.ofNullable(PARSED.getIfPresent(hash))
                    .or(
                        () ->
                            handle
                                .select("SELECT definition" + from, namespace, name)
                                .mapTo(String.class)
                                .findOne()
                                .flatMap(Calendars::parse)));
  }

  public static Optional<Head> head(Handle handle, String namespace, String name) {
    return Bulk.select(handle, HEADS + "name = ?", Calendars::head, namespace, name).stream()
        .findFirst();
  }

  public static Page<Head> list(Handle handle, String namespace, String afterName, int limit) {
    return Page.of(
        Bulk.select(
            handle,
            HEADS + "name > ? ORDER BY namespace, name LIMIT ?",
            Calendars::head,
            namespace,
            afterName,
            limit + 1),
        limit,
        Head::name);
  }

  /** Those whose last date is near or past. */
  public static List<Head> runningOut(Handle handle, String namespace, LocalDate today, int limit) {
    return Bulk.select(
        handle,
        HEADS + "last_day < ? ORDER BY last_day, name LIMIT ?",
        Calendars::head,
        namespace,
        today.toEpochDay() + WorkCalendar.NOTICE_DAYS,
        limit);
  }

  public static void save(
      Handle handle, String namespace, String name, WorkCalendar calendar, long now) {
    String text = Json.text(calendar.toJson());
    delete(handle, namespace, name);
    handle.execute(
        "INSERT INTO calendar (namespace, name, sha256, last_day, updated_at, definition) VALUES (?, ?, ?, ?, ?, ?)",
        namespace,
        name,
        Sha256.of(text),
        calendar.lastDate().map(LocalDate::toEpochDay).orElse(null),
        now,
        text);
  }

  public static boolean delete(Handle handle, String namespace, String name) {
    return handle.execute("DELETE FROM calendar WHERE namespace = ? AND name = ?", namespace, name)
        > 0;
  }

  public static Problem notFound(String namespace, String name) {
    return Problem.notFound(
        "There is no calendar %s in the namespace %s"
            .formatted(Wording.quote(name), Wording.quote(namespace)));
  }

  private static Optional<WorkCalendar> parse(String text) {
    try {
      return Optional.of(
          PARSED.get(Sha256.of(text), hash -> WorkCalendar.read(Fields.of(Json.parse(text)))));
    } catch (Problem damaged) {
      return Optional.empty();
    }
  }

  private static Head head(ResultSet row) throws SQLException {
    Long lastDay = row.getObject(2, Long.class);
    return new Head(
        row.getString(1),
        lastDay == null ? null : LocalDate.ofEpochDay(lastDay),
        Instant.ofEpochMilli(row.getLong(3)));
  }
}
