package dev.detent.fault;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.testing.ApiClient;
import dev.detent.testing.NodeProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** A machine of the cluster: a name, a wire to MySQL, a wall clock, and one node after another. */
final class Host implements AutoCloseable {
  private final String name;
  private final Path folder;
  private final ScratchMySql mysql;
  private final Ledger ledger;
  private final Wire wire;
  private final Map<String, String> settings = new HashMap<>();
  private final List<NodeProcess> lives = new CopyOnWriteArrayList<>();
  private volatile ApiClient api;
  private WallClock clock;

  Host(String name, Path folder, ScratchMySql mysql, Ledger ledger) throws IOException {
    this.name = name;
    this.folder = Files.createDirectories(folder);
    this.mysql = mysql;
    this.ledger = ledger;
    this.wire = new Wire(mysql.port());
    settings.put("DETENT_DB_URL", ScratchMySql.urlAt(wire.port()));
    settings.put("DETENT_NODE_NAME", name);
  }

  String name() {
    return name;
  }

  Wire wire() {
    return wire;
  }

  NodeProcess process() {
    return lives.get(lives.size() - 1);
  }

  /** The API of the last node that became ready here. */
  ApiClient api() {
    return api;
  }

  /** A variable for the nodes that start from now on. */
  Host with(String variable, String value) {
    settings.put(variable, value);
    return this;
  }

  /** Lets {@link #setClock} move the wall clock of the nodes that start from now on. */
  Host withOwnClock(Tools tools, Duration offset) throws IOException {
    clock = new WallClock(tools.faketimeLibrary(), folder.resolve("clock"));
    clock.set(offset);
    settings.putAll(clock.variables());
    return this;
  }

  /** Steps the clock of the running node, and returns once the node itself has measured that. */
  void setClock(Duration offset) throws IOException {
    clock.set(offset);
    patiently()
        .pollInterval(Duration.ofMillis(250))
        .until(this::measuredSkew, skew -> Math.abs(skew - offset.toMillis()) < 5_000);
  }

  Host launch() {
    lives.add(NodeProcess.launch(folder, NodeProcess.QUICK_START, settings));
    return this;
  }

  Host awaitReady() {
    api = process().awaitReady().api();
    return this;
  }

  void kill() {
    process().kill();
    ledger.noteGone(process().pid());
  }

  /** SIGTERM. Returns once the process has ended. */
  void terminate() {
    process().signal("TERM");
    process().awaitExit();
    ledger.noteGone(process().pid());
  }

  void freeze() {
    process().signal("STOP");
    ledger.noteFrozen(process().pid());
  }

  /** Freezes the node as it is granted the cluster's lock, and has MySQL confirm that. */
  CompletableFuture<Integer> freezeWithLock() {
    return wire.beforeAnswerTo("QRTZ_LOCKS.*FOR UPDATE", this::freeze)
        .thenApply(
            port -> {
              assertThat(mysql.lockHolders()).as("Who holds the lock").containsExactly(port);
              return port;
            });
  }

  void thaw() {
    ledger.noteThawed(process().pid());
    process().signal("CONT");
  }

  /** The states of all the nodes that have joined from here, oldest first. */
  List<String> states() {
    return mysql
        .jdbi()
        .withHandle(
            handle ->
                handle
                    .select("SELECT state FROM node WHERE name = ? ORDER BY id", name)
                    .mapTo(String.class)
                    .list());
  }

  long measuredSkew() {
    return latest("clock_skew");
  }

  long lastCheckIn() {
    return latest("checked_in_at");
  }

  void awaitDeclaredDead() {
    patiently().pollInterval(Duration.ofMillis(250)).until(() -> !states().contains("up"));
  }

  @Override
  public void close() {
    for (NodeProcess life : lives) {
      life.close();
      WallClock.cleanUpAfter(life.pid());
    }
    wire.close();
  }

  private long latest(String column) {
    return mysql
        .jdbi()
        .withHandle(
            handle ->
                handle
                    .select(
                        "SELECT " + column + " FROM node WHERE name = ? ORDER BY id DESC LIMIT 1",
                        name)
                    .mapTo(long.class)
                    .one());
  }
}
