package dev.detent.fault;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.cluster.Nodes;
import dev.detent.json.Json;
import dev.detent.testing.ApiClient;
import dev.detent.testing.ProbeJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** A cluster that may be broken: a MySQL of its own, hosts, and the jobs' ledger. */
final class Testbed implements AutoCloseable {
  static final String EVERY_SECOND =
      "\"triggers\": [{\"cron\": \"* * * * * ?\", \"overlap\": \"allow\"}]";
  static final String NEVER_TWICE = "\"onNodeLoss\": \"fail\"";

  private final Tools tools;
  private final Path folder;
  private final Ledger ledger;
  private final ScratchMySql mysql;
  private final List<Host> hosts = new CopyOnWriteArrayList<>();
  private final Map<String, Path> gates = new HashMap<>();

  Testbed(Tools tools, Path folder) throws IOException {
    this.tools = tools;
    this.folder = Files.createDirectories(folder);
    this.ledger = new Ledger(folder.resolve("ledger"));
    this.mysql = new ScratchMySql(tools.mysqld(), folder.resolve("mysql"));
  }

  Tools tools() {
    return tools;
  }

  ScratchMySql mysql() {
    return mysql;
  }

  Ledger ledger() {
    return ledger;
  }

  List<Host> hosts() {
    return hosts;
  }

  Host addHost(String name) throws IOException {
    Host host = new Host(name, folder.resolve(name), mysql, ledger);
    hosts.add(host);
    return host;
  }

  /** Starts a node on every host. */
  void start() {
    hosts.forEach(Host::launch);
    awaitReady();
  }

  void awaitReady() {
    hosts.forEach(Host::awaitReady);
  }

  /** The API of a node whose process is alive. */
  ApiClient api() {
    return hosts.stream().filter(host -> host.process().isAlive()).findFirst().orElseThrow().api();
  }

  /** Defines a {@link LedgerJob}, with more fields given as JSON text. */
  void define(String job, String... fields) {
    List<String> all = new ArrayList<>(List.of(fields));
    all.add(LedgerJob.handler(all.stream().anyMatch(field -> field.contains("\"split\""))));
    all.add("\"params\": " + Json.text(Map.of("ledger", ledger.file().toString())));
    api().upload("ledger", LedgerJob.JAR).ok();
    api().put("jobs/" + job, "{" + String.join(", ", all) + "}").ok();
  }

  /** Triggers a run whose attempts each wait for {@link #letEnd}, and returns its id. */
  String hold(Host through, String job) {
    Path gate = folder.resolve("gate-" + gates.size());
    String runId =
        through.api().trigger(job, Json.text(Map.of("params", Map.of("gate", gate.toString()))));
    gates.put(runId, gate);
    return runId;
  }

  /** The same, once its first attempt is under way on this host. */
  String holdOn(Host host, String job) {
    // The node that accepts a run nearly always claims it too.
    for (int tries = 0; tries < 20; tries++) {
      String runId = hold(host, job);
      if (awaitStart(runId, 1).pid() == host.process().pid()) {
        return runId;
      }
      letEnd(runId, 1);
      host.api().awaitState(runId, "succeeded");
    }
    throw new AssertionError("The node on " + host.name() + " takes no runs");
  }

  void letEnd(String runId, int attempt) {
    ProbeJob.open(Path.of(gates.get(runId) + "." + attempt));
  }

  Ledger.Entry awaitStart(String runId, int attempt) {
    return awaitEntry(runId, entry -> entry.attempt() == attempt);
  }

  Ledger.Entry awaitEnd(String runId, int attempt) {
    return awaitEntry(
        runId, entry -> entry.attempt() == attempt && entry.endedAt() != Ledger.NEVER);
  }

  /** Waits for the run to succeed, and returns the outcomes of its attempts. */
  List<String> outcomesOnSuccess(String runId) {
    JsonNode run = api().awaitState(runId, "succeeded");
    return run.get("attempts").findValuesAsText("outcome");
  }

  List<String> select(String query) {
    return mysql.jdbi().withHandle(handle -> handle.select(query).mapTo(String.class).list());
  }

  long count(String query) {
    return mysql.jdbi().withHandle(handle -> handle.select(query).mapTo(long.class).one());
  }

  /** Every live node has checked in since this time of the database's clock. */
  long earliestCheckIn() {
    return count("SELECT MIN(checked_in_at) FROM node WHERE state <> 'down'");
  }

  long declaredDead() {
    return count("SELECT COUNT(*) FROM node WHERE state = 'down' AND NOT drained");
  }

  void assertNobodyDiesForADeadNodePeriod() {
    Instant enough = Instant.now().plus(Nodes.DEAD_AFTER).plusSeconds(3);
    patiently()
        .pollInterval(Duration.ofMillis(500))
        .until(() -> earliestCheckIn() > enough.toEpochMilli());
    assertThat(declaredDead()).as("Nodes declared dead").isZero();
  }

  @Override
  public void close() {
    hosts.forEach(Host::close);
    mysql.close();
  }

  private Ledger.Entry awaitEntry(String runId, Predicate<Ledger.Entry> wanted) {
    return patiently()
        .until(() -> ledger.of(runId).stream().filter(wanted).findFirst(), Optional::isPresent)
        .orElseThrow();
  }
}
