package dev.detent.sql;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Tells the failures that pass from those that would come again. */
public final class SqlFailures {
  /** MySQL's codes for: read-only, shutting down, interrupted, killed and silent for too long. */
  private static final Set<Integer> SERVER_GOING_AWAY = Set.of(1290, 1053, 1317, 3169, 4031);

  private static final int MYSQL_DUPLICATE_ENTRY = 1062;

  private SqlFailures() {}

  public static boolean isDuplicateKey(Throwable failure) {
    return causes(failure)
        .anyMatch(
            e -> e.getErrorCode() == MYSQL_DUPLICATE_ENTRY || "23505".equals(e.getSQLState()));
  }

  /** A lost connection, a lock that was not granted, or a deadlock. */
  public static boolean isOutage(Throwable failure) {
    return causes(failure)
        .anyMatch(
            e ->
                e instanceof SQLTransientException
                    || e instanceof SQLRecoverableException
                    || e instanceof SQLNonTransientConnectionException
                    || SERVER_GOING_AWAY.contains(e.getErrorCode())
                    || requireNonNullElse(e.getSQLState(), "").startsWith("08"));
  }

  private static Stream<SQLException> causes(Throwable failure) {
    return ExceptionUtils.stream(failure)
        .filter(SQLException.class::isInstance)
        .map(SQLException.class::cast);
  }
}
