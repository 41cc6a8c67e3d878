package dev.detent.sql;

import java.sql.ResultSet;
import java.sql.SQLException;

/** Turns the row under the cursor into a value. */
@FunctionalInterface
public interface RowReader<T> {
  T read(ResultSet row) throws SQLException;
}
