package dev.detent.sql;

import dev.detent.problem.Wording;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * SQL text that grows with a batch, on plain JDBC: Jdbi would parse and cache each one. Numbers and
 * booleans are written in place; text and bytes are always bound.
 */
final class BulkStatement {
  private final StringBuilder text = new StringBuilder();
  private final List<Object> arguments = new ArrayList<>();

  BulkStatement sql(String sql) {
    text.append(sql);
    return this;
  }

  BulkStatement value(@Nullable Object value) {
    if (value == null || value instanceof Number || value instanceof Boolean) {
      text.append(value);
    } else {
      text.append('?');
      arguments.add(value);
    }
    return this;
  }

  <T> BulkStatement values(Collection<T> rows, Function<T, ? extends @Nullable Object> value) {
    String separator = "(";
    for (T row : rows) {
      sql(separator).value(value.apply(row));
      separator = ",";
    }
    return sql(")");
  }

  /** Gives the values of question marks that the text already has. */
  BulkStatement bind(Object... values) {
    Collections.addAll(arguments, values);
    return this;
  }

  int execute(Handle handle) {
    return run(handle, PreparedStatement::executeUpdate);
  }

  <T> List<T> select(Handle handle, RowReader<T> reader) {
    return run(
        handle,
        statement -> {
          List<T> rows = new ArrayList<>();
          try (ResultSet row = statement.executeQuery()) {
            while (row.next()) {
              rows.add(reader.read(row));
            }
          }
          return rows;
        });
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private interface Execution<T> {
    T of(PreparedStatement statement) throws SQLException;
  }

  private <T> T run(Handle handle, Execution<T> execution) {
    try (PreparedStatement statement = handle.getConnection().prepareStatement(toString())) {
      for (int index = 0; index < arguments.size(); index++) {
        statement.setObject(index + 1, arguments.get(index));
      }
      return execution.of(statement);
    } catch (SQLException e) {
      throw new IllegalStateException("Failed: " + Wording.brief(toString()), e);
    }
  }
}
