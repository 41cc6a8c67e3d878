package dev.detent.sql;

import com.mysql.cj.jdbc.MysqlDataSource;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Whether MySQL can be reached. While it cannot, users' calls fail at once rather than queue up.
 */
final class Reachability {
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(200);
  private static final String CANNOT_CONNECT = "08S01";

  private volatile @Nullable Exception outage;
  private volatile boolean closed;

  void check() {
    Exception cause = outage;
    if (cause != null) {
      throw Problem.unavailable(
          "The database is not available: " + Wording.rootCause(cause), cause);
    }
  }

  void lost(Exception cause) {
    outage = cause;
  }

  void reached() {
    outage = null;
  }

  void close() {
    closed = true;
  }

  /**
   * A source that keeps trying while MySQL is away. Hikari would back off for up to five seconds,
   * and each pool would come back at another time.
   */
  DataSource persistentSource(String address, Properties options) {
    return new MysqlDataSource() {
      private static final long serialVersionUID = 1L;

      @Override
      public Connection getConnection() throws SQLException {
        return connect(address, options);
      }
    };
  }

  private Connection connect(String url, Properties properties) throws SQLException {
    while (true) {
      try {
        Connection connection = DriverManager.getConnection(url, properties);
        reached();
        return connection;
      } catch (SQLException e) {
        if (closed || !CANNOT_CONNECT.equals(e.getSQLState())) {
          throw e;
        }
        lost(e);
        LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
      }
    }
  }
}
