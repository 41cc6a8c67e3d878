package dev.detent.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.app.LocalNode;
import dev.detent.json.Json;
import dev.detent.sql.DatabaseAddress;
import dev.detent.testing.ApiClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** One node for a class's tests, each test in a namespace of its own with one job. */
abstract class BuiltInFixture {
  @TempDir static Path dataFolder;
  static LocalNode node;

  @TempDir Path folder;
  ApiClient api;

  @BeforeAll
  static void startNode() {
    node = LocalNode.start(DatabaseAddress.embedded(dataFolder), dataFolder);
  }

  @AfterAll
  static void stopNode() {
    node.close();
  }

  @BeforeEach
  void enterNamespace() {
    api = node.api().in(UUID.randomUUID().toString());
  }

  /** Takes the handler's fields, and then more of the job's. What it shows can be saved again. */
  void define(String handler, String... fields) {
    JsonNode shown = save(handler, fields).ok();
    assertThat(api.put("jobs/job", shown.toString()).ok().get("revision"))
        .isEqualTo(shown.get("revision"));
  }

  ApiClient.Answer save(String handler, String... fields) {
    return api.put(
        "jobs/job",
        Stream.concat(Stream.of("\"handler\": {" + handler + "}"), Stream.of(fields))
            .collect(Collectors.joining(", ", "{", "}")));
  }

  void store(String secret, String value) {
    api.put("secrets/" + secret, Json.text(Map.of("value", value))).ok();
  }

  JsonNode run(String expectedState) {
    return run(expectedState, "");
  }

  JsonNode run(String expectedState, String request) {
    JsonNode run = api.post("jobs/job/trigger?wait=80s", request).ok();
    assertThat(run.get("state").textValue()).as(run.toString()).isEqualTo(expectedState);
    return run;
  }

  void cancel(String runId) {
    api.post("runs/" + runId + "/cancel").ok();
    api.awaitState(runId, "cancelled");
  }

  String log(String runId) {
    return api.get("runs/" + runId + "/logs").text();
  }

  String log(JsonNode run) {
    return log(run.get("id").textValue());
  }

  static List<String> errors(JsonNode run) {
    return run.get("attempts").valueStream().map(attempt -> attempt.get("error").asText()).toList();
  }

  /** Holds a port on which nothing listens. */
  static Socket deadPort() throws IOException {
    Socket socket = new Socket();
    socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    return socket;
  }
}
