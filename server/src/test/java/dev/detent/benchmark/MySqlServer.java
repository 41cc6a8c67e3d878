package dev.detent.benchmark;

import dev.detent.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** The one MySQL that every contender uses. Its counters take in all of its clients. */
final class MySqlServer implements AutoCloseable {
  // Idle nodes check in, and Quartz acquires its first batch ahead of time. Loading or purging
  // writes far more.
  private static final long QUIET_REDO_BYTES = 512 << 10;

  static final Duration QUIET_PERIOD = Duration.ofSeconds(1);

  private final String url;
  private final Handle handle;

  MySqlServer(String url) {
    this.url = url;
    this.handle = Jdbi.open(url);
  }

  TestDatabase createDatabase() {
    return TestDatabase.mysql(url);
  }

  String describe() throws IOException {
    String settings =
        text(
                """
            SELECT CONCAT('MySQL ', VERSION(),
              ', innodb_flush_log_at_trx_commit=', @@innodb_flush_log_at_trx_commit,
              ', log_bin=', @@log_bin, ', sync_binlog=', @@sync_binlog,
              ', buffer pool ', @@innodb_buffer_pool_size DIV 1048576, ' MiB')""")
            + (status("SESSION", "Ssl_cipher").isEmpty() ? ", no TLS" : ", TLS");
    // On a file system in memory a commit costs nothing, which changes every ratio.
    Path data = Path.of(text("SELECT @@datadir"));
    return Files.isReadable(data)
        ? settings + ", data on " + Files.getFileStore(data).type()
        : settings;
  }

  /** The statements that clients have sent, with commits and each part of a multi-statement. */
  long statements() {
    return counter("Questions");
  }

  /** Watches for {@link #QUIET_PERIOD}, and fails if the server is still changing rows. */
  void verifyQuiet() throws InterruptedException {
    long before = counter("Innodb_os_log_written");
    Thread.sleep(QUIET_PERIOD.toMillis());
    long redo = counter("Innodb_os_log_written") - before;
    if (redo > QUIET_REDO_BYTES) {
      throw new IllegalStateException(
          "MySQL is not quiet: it wrote %d KiB of redo log in a second. Stop its other clients, or raise --lead"
              .formatted(redo >> 10));
    }
  }

  private long counter(String name) {
    return Long.parseLong(status("GLOBAL", name));
  }

  private String status(String scope, String name) {
    return handle
        .select("SHOW " + scope + " STATUS LIKE ?", name)
        .map((row, context) -> row.getString("Value"))
        .one();
  }

  private String text(String query) {
    return handle.select(query).mapTo(String.class).one();
  }

  @Override
  public void close() {
    handle.close();
  }
}
