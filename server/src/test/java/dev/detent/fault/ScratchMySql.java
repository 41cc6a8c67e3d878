package dev.detent.fault;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Jdbi;

/** A MySQL that nobody else uses, so that it may be crashed. Its durability is the default. */
final class ScratchMySql implements AutoCloseable {
  private static final String URL =
      "jdbc:mysql://127.0.0.1:%d/%s?user=root&sslMode=DISABLED&allowPublicKeyRetrieval=true";
  private static final String SCHEMA = "detent";

  private final Path binary;
  private final Path folder;
  private final int port;
  private Map<String, String> variables = Map.of();
  private Process process;

  ScratchMySql(Path binary, Path folder) throws IOException {
    this.binary = binary;
    this.folder = Files.createDirectories(folder);
    // Nothing is at stake yet, so the first files need not reach the disk one by one.
    Process initializer = launch("--initialize-insecure", "--innodb-flush-method=nosync");
    assertThat(initializer.onExit().join().exitValue()).as(this::log).isZero();
    this.port = freePort();
    start();
    Jdbi.create(URL.formatted(port, ""))
        .useHandle(handle -> handle.execute("CREATE DATABASE " + SCHEMA));
  }

  static String urlAt(int port) {
    return URL.formatted(port, SCHEMA);
  }

  int port() {
    return port;
  }

  /** Direct connections, which no fault of a node touches. */
  Jdbi jdbi() {
    return Jdbi.create(urlAt(port));
  }

  /** From its next start on, it goes by the clock that this returns. */
  WallClock useOwnClock(Tools tools) throws IOException {
    WallClock clock = new WallClock(tools.faketimeLibrary(), folder.resolve("clock"));
    clock.set(Duration.ZERO);
    variables = clock.variables();
    return clock;
  }

  /** Returns once it takes connections. */
  void start() throws IOException {
    process =
        launch(
            "--bind-address=127.0.0.1", "--port=" + port, "--socket=mysqld.sock", "--mysqlx=OFF");
    patiently()
        .pollInterval(Duration.ofMillis(200))
        .ignoreException(ConnectionException.class)
        .untilAsserted(
            () -> {
              if (!process.isAlive()) {
                throw new IllegalStateException(log());
              }
              Jdbi.open(URL.formatted(port, "")).close();
            });
  }

  /** SIGKILL. */
  void crash() {
    process.destroyForcibly().onExit().join();
    WallClock.cleanUpAfter(process.pid());
  }

  /** The ports of the clients that hold the row in {@code QRTZ_LOCKS}, as the server sees it. */
  List<Integer> lockHolders() {
    return jdbi()
        .withHandle(
            handle ->
                handle
                    .select(
                        """
                        SELECT SUBSTRING_INDEX(client.HOST, ':', -1)
                        FROM performance_schema.data_locks held
                        JOIN performance_schema.threads thread USING (THREAD_ID)
                        JOIN performance_schema.processlist client ON client.ID = thread.PROCESSLIST_ID
                        WHERE OBJECT_NAME = 'QRTZ_LOCKS' AND LOCK_TYPE = 'RECORD' AND LOCK_STATUS = 'GRANTED'
                        """)
                    .mapTo(int.class)
                    .list());
  }

  @Override
  public void close() {
    crash();
  }

  private Process launch(String... options) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                binary.toString(),
                "--no-defaults",
                "--user=" + System.getProperty("user.name"),
                "--datadir=" + folder.resolve("data"),
                "--secure-file-priv=NULL",
                "--innodb-redo-log-capacity=32M"));
    command.addAll(List.of(options));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(variables);
    return builder
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
        .start();
  }

  private String log() {
    try {
      return Files.readString(folder.resolve("log"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
