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
  // Idle nodes check in and InnoDB trickles out pages. Loading or purging writes far more.
  private static final long QUIET_REDO_BYTES = 128 << 10;
  private static final long QUIET_DATA_BYTES = 8 << 20;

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
              ', buffer pool ', @@innodb_buffer_pool_size DIV 1048576, ' MiB')""");
    // On a file system in memory a commit costs nothing, which changes every ratio.
    Path data = Path.of(text("SELECT @@datadir"));
    return Files.isReadable(data)
        ? settings + ", data on " + Files.getFileStore(data).type()
        : settings;
  }

  /** The statements that clients have sent, with commits and each part of a multi-statement. */
  long statements() {
    return status("Questions");
  }

  /** Watches for {@link #QUIET_PERIOD}, and fails if the server is still busy writing. */
  void verifyQuiet() throws InterruptedException {
    long redoBefore = status("Innodb_os_log_written");
    long dataBefore = status("Innodb_data_written");
    Thread.sleep(QUIET_PERIOD.toMillis());
    long redo = status("Innodb_os_log_written") - redoBefore;
    long data = status("Innodb_data_written") - dataBefore;
    if (redo > QUIET_REDO_BYTES || data > QUIET_DATA_BYTES) {
      throw new IllegalStateException(
          "MySQL is not quiet: it wrote %d KiB of redo and %d KiB of data in a second. Stop its other clients, or raise --lead"
              .formatted(redo >> 10, data >> 10));
    }
  }

  private long status(String name) {
    return handle
        .select("SHOW GLOBAL STATUS LIKE ?", name)
        .map((row, context) -> row.getLong("Value"))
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
