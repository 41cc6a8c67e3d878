package dev.detent.testing;

import dev.detent.sql.Database;
import dev.detent.sql.DatabaseAddress;
import dev.detent.sql.Dialect;
import java.nio.file.Path;
import java.security.SecureRandom;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Assumptions;

/** An empty database for one test: H2 in a folder, or a schema of its own on the tests' MySQL. */
public final class TestDatabase implements AutoCloseable {
  private static final String SERVER_URL = System.getenv("DETENT_TEST_DB_URL");

  private final DatabaseAddress address;
  private final String serverUrl;
  private final String schema;

  private TestDatabase(DatabaseAddress address, String serverUrl, String schema) {
    this.address = address;
    this.serverUrl = serverUrl;
    this.schema = schema;
  }

  public static TestDatabase create(Dialect dialect, Path dataFolder) {
    return dialect == Dialect.H2
        ? new TestDatabase(DatabaseAddress.embedded(dataFolder), null, null)
        : mysql();
  }

  /** Skips the test where there is no MySQL; scripts/test reports that, and fails in CI. */
  public static TestDatabase mysql() {
    Assumptions.assumeTrue(SERVER_URL != null, "DETENT_TEST_DB_URL is not set: use scripts/test");
    return mysql(SERVER_URL);
  }

  /** The URL carries the user and password, and may name any database or none. */
  public static TestDatabase mysql(String serverUrl) {
    String schema = "detent_test_" + Long.toHexString(new SecureRandom().nextLong());
    execute(serverUrl, "CREATE DATABASE " + schema);
    String url = serverUrl.replaceFirst("(//[^/?]+)/?[^?]*", "$1/" + schema);
    return new TestDatabase(DatabaseAddress.mysql(url, null, null), serverUrl, schema);
  }

  public DatabaseAddress address() {
    return address;
  }

  public Database open() {
    return Database.open(address);
  }

  /** Plain connections, for looking behind a node's back. */
  public Jdbi jdbi() {
    return address.dialect() == Dialect.H2
        ? Jdbi.create(address.url() + ";LOCK_TIMEOUT=30000", address.user(), address.password())
        : Jdbi.create(address.url());
  }

  @Override
  public void close() {
    if (schema != null) {
      execute(serverUrl, "DROP DATABASE " + schema);
    }
  }

  private static void execute(String url, String sql) {
    Jdbi.create(url).useHandle(handle -> handle.execute(sql));
  }
}
