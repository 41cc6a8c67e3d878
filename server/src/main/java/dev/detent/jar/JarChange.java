package dev.detent.jar;

import dev.detent.json.Words;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;

/** One line of a JAR's history. */
public record JarChange(long id, Action action, int version, Instant at, String by) {
  /** What was done to the version. */
  public enum Action {
    UPLOADED,
    ACTIVATED,
    ROLLED_BACK_TO,
    DELETED
  }

  static JarChange read(ResultSet row) throws SQLException {
    return new JarChange(
        row.getLong("id"),
        Words.parse("action", row.getString("action"), Action.class),
        row.getInt("version"),
        Instant.ofEpochMilli(row.getLong("made_at")),
        row.getString("made_by"));
  }
}
