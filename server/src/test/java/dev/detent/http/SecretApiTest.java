package dev.detent.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Json;
import dev.detent.testing.ApiClient;
import dev.detent.testing.JobJars;
import dev.detent.testing.ProbeJob;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretApiTest extends NodeFixture {
  private static final String VALUE = "tr0ub4dor&3-Zurich";
  private static final byte[] LEAKY_JAR =
      JobJars.of(
          """
          package leaky;
          import dev.detent.api.*;
          import java.util.*;
          public class Leaky implements Job<Leaky.Params>, Splitter<Leaky.Params> {
            public record Params(String does) {}
            static String kept;
            public List<?> split(Params params, JobContext context) {
              return List.of("for " + context.secret("bank"));
            }
            public void run(Params params, JobContext context) throws Exception {
              String value = params.does().equals("remember") ? kept : context.secret("bank");
              kept = value;
              for (byte each : ("bytes " + value + "\\n").getBytes("UTF-8")) {
                System.out.write(each);
              }
              context.logger().log(System.Logger.Level.INFO, "logged " + value);
              System.out.print("tr0ub");
              switch (params.does()) {
                case "fail" -> throw new IllegalStateException("refused " + value, new Error(value));
                case "ramble" -> throw new IllegalStateException(("<" + value).repeat(5_000));
                case "checkpoint" -> context.saveCheckpoint(Map.of("next", "?key=" + value));
              }
              context.setResult(Map.of("length", value.length(), "said", "it is " + value));
            }
          }
          """);

  @Test
  void aValueGoesInAndNeverComesOut() {
    assertThat(store("bank", "an older value").status()).isEqualTo(201);
    ApiClient.Answer replaced = store("bank", VALUE);
    store("Bank", VALUE).ok();

    assertThat(replaced.status()).isEqualTo(200);
    assertThat(replaced.json().fieldNames())
        .toIterable()
        .containsExactly("name", "updatedAt", "updatedBy");
    assertThat(api.get("secrets/bank").ok()).isEqualTo(replaced.json());
    assertThat(api.get("secrets?limit=1").ok().get("next").textValue()).isEqualTo("Bank");
    assertThat(api.get("secrets?cursor=Bank").ok().get("items")).containsExactly(replaced.json());
    assertThat(api.in("other").get("secrets/bank").refusal(404)).contains("no secret \"bank\"");
    api.anonymous().get("secrets").refusal(401);
    assertThat(
            database
                .jdbi()
                .<List<byte[]>, RuntimeException>withHandle(
                    handle ->
                        handle.select("SELECT ciphertext FROM secret").mapTo(byte[].class).list()))
        .isNotEmpty()
        .allSatisfy(stored -> assertThat(new String(stored, UTF_8)).doesNotContain("tr0ub"));

    assertThat(api.delete("secrets/bank").status()).isEqualTo(204);
    api.delete("secrets/bank").refusal(404);
  }

  @Test
  void aRefusalDoesNotRepeatTheValue() {
    for (String body :
        List.of("hunter2", "\"hunter2\"", "{\"hunter2\": 1}", "{\"value\": [\"hunter2\"]}", "")) {
      assertThat(api.put("secrets/x", body).refusal(400))
          .startsWith("value takes text")
          .doesNotContain("hunter");
    }
    assertThat(store("x", " ab ").refusal(400)).contains("4 characters or more");
    assertThat(store("x", "é".repeat(32_769)).refusal(400)).endsWith("65536 bytes, but got 65538");
    assertThat(store("x", "half \ud800").refusal(400)).contains("Unicode");
    assertThat(api.all("secrets")).isEmpty();
  }

  @Test
  void jobCodeGetsTheCurrentValueAndTheRunShowsNoneOfIt() {
    defineLeakyJob();
    store("bank", "an older value").ok();
    assertThat(run("succeed", "succeeded").at("/result/length").intValue()).isEqualTo(14);
    store("bank", VALUE).ok();

    for (String does : List.of("succeed", "remember")) {
      JsonNode run = run(does, "succeeded");
      assertThat(run.at("/result/length").intValue()).isEqualTo(VALUE.length());
      assertThat(run.at("/result/said").textValue()).isEqualTo("it is ***");
      assertThat(api.get("runs/" + run.get("id").textValue() + "/logs").text())
          .startsWith("bytes ***\n")
          .endsWith("logged ***\ntr0ub");
    }
    assertThat(run("ramble", "failed").toString()).as("cut after masking").doesNotContain("<t");
    assertThat(run("fail", "failed").toString())
        .contains("refused ***", "java.lang.Error: ***")
        .doesNotContain("tr0ub");
  }

  @Test
  void whatCannotBeMaskedIsRefused() {
    store("bank", VALUE).ok();
    defineLeakyJob();
    assertThat(run("checkpoint", "failed").toString())
        .contains("The checkpoint holds the value of a secret")
        .doesNotContain("tr0ub");

    ObjectNode job = (ObjectNode) api.get("jobs/leaky").ok();
    job.putObject("shards").put("split", true);
    api.put("jobs/leaky", job.toString()).ok();
    List<JsonNode> children =
        api.all("runs?parent=" + run("succeed", "failed").get("id").textValue());

    assertThat(children).hasSize(1);
    assertThat(api.get("runs/" + children.get(0).get("id").textValue()).text())
        .contains("split holds the value of a secret");
  }

  @Test
  void aSecretThatIsMissingOrDamagedFailsTheAttempt() {
    defineLeakyJob();
    assertThat(run("succeed", "failed").at("/attempts/0/error").textValue())
        .contains("There is no secret \"bank\"");

    store("bank", VALUE).ok();
    database
        .jdbi()
        .useHandle(
            handle -> handle.execute("UPDATE secret SET ciphertext = ?", (Object) new byte[40]));
    assertThat(run("succeed", "failed").at("/attempts/0/error").textValue())
        .contains("\"bank\" is damaged");
  }

  @Test
  void aPlainQuartzJobGetsASecretThroughItsParams() {
    store("bank", VALUE).ok();
    Path record = folder.resolve(VALUE);
    String params =
        """
        "params": {"record": "%s/${secret:bank}", "result": {"keys": ["${secret:bank}!"]}}
        """
            .formatted(folder);
    api.put("jobs/x", ProbeJob.definition(params)).ok();

    JsonNode run = api.awaitState(api.trigger("x", ""), "succeeded");

    assertThat(record).exists();
    assertThat(run.at("/params/result/keys/0").textValue()).isEqualTo("${secret:bank}!");
    assertThat(run.at("/result/keys/0").textValue()).isEqualTo("***!");
    assertThat(run + api.get("jobs/x").text()).doesNotContain("tr0ub");
  }

  @Test
  void aRequestCannotReferToOne() {
    store("bank", VALUE).ok();
    api.put("jobs/x", ProbeJob.definition()).ok();
    String request = "{\"params\": {\"say\": [{\"it\": \"is \\u0024{secret:bank}\"}]}}";

    assertThat(api.post("jobs/x/trigger", request).refusal(400))
        .startsWith("params.say[0].it cannot refer to a secret");
    assertThat(api.post("jobs/x/trigger-batch", "{\"runs\": [{}, " + request + "]}").refusal(400))
        .startsWith("runs[1].params");
    assertThat(api.all("runs")).isEmpty();
  }

  @Test
  void aDefinitionAndItsSecretsStayInStep() {
    store("bank", VALUE).ok();
    String triggers =
        "\"triggers\": [{\"at\": \"2999-01-01T00:00:00Z\", \"params\": {\"say\": \"${secret:bnak}\"}}]";
    assertThat(api.put("jobs/x", ProbeJob.definition(triggers)).refusal(400))
        .startsWith("triggers[0].params.say refers to the secret \"bnak\"")
        .endsWith("Did you mean \"bank\"?");
    api.put("jobs/x", ProbeJob.definition(triggers.replace("bnak", "bank"))).ok();
    api.put("jobs/y", ProbeJob.definition("\"params\": {\"say\": \"${secret:bank}\"}")).ok();
    api.put("jobs/z", ProbeJob.definition("\"description\": \"Once used ${secret:bank}\"")).ok();

    assertThat(api.delete("secrets/bank").refusal(409)).contains("jobs: x, y. ");
    api.delete("secrets/bank?force=true").ok();
    assertThat(api.awaitState(api.trigger("y", ""), "failed").at("/attempts/0/error").textValue())
        .startsWith("There is no secret \"bank\"");
  }

  private void defineLeakyJob() {
    api.upload("leaky", LEAKY_JAR).ok();
    api.put(
            "jobs/leaky",
            "{\"handler\": {\"type\": \"jar\", \"jar\": \"leaky\", \"class\": \"leaky.Leaky\"}}")
        .ok();
  }

  private JsonNode run(String does, String state) {
    return api.awaitState(
        api.trigger("leaky", "{\"params\": {\"does\": \"" + does + "\"}}"), state);
  }

  private ApiClient.Answer store(String name, String value) {
    return api.put("secrets/" + name, Json.text(Map.of("value", value)));
  }
}
