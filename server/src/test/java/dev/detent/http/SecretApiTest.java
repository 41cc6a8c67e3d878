package dev.detent.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.json.Json;
import dev.detent.testing.ApiClient;
import dev.detent.testing.JobJars;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretApiTest extends NodeFixture {
  private static final String VALUE = "tr0ub4dor&3-Zürich";
  private static final byte[] LEAKY_JAR =
      JobJars.of(
          """
          package leaky;
          import dev.detent.api.*;
          import java.util.*;
          public class Leaky implements Job<Leaky.Params> {
            public record Params(String does) {}
            static String kept;
            public void run(Params params, JobContext context) throws Exception {
              String value = params.does().equals("remember") ? kept : context.secret("bank");
              kept = value;
              for (byte each : ("bytes " + value + "\\n").getBytes("UTF-8")) {
                System.out.write(each);
              }
              context.logger().log(System.Logger.Level.INFO, "logged " + value);
              System.out.print("tr0ub");
              if (params.does().equals("fail")) {
                throw new IllegalStateException("refused " + value, new Error(value));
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
    assertThat(run("fail", "failed").toString())
        .contains("refused ***", "java.lang.Error: ***")
        .doesNotContain("tr0ub");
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
