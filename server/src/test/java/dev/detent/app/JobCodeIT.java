package dev.detent.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.testing.ApiClient;
import dev.detent.testing.JobJars;
import dev.detent.testing.NodeProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What job code cannot do to a real node, and JARs as real builds make them. */
class JobCodeIT {
  @TempDir static Path folder;
  private static NodeProcess node;
  private ApiClient api;

  @BeforeAll
  static void startNode() {
    node = NodeProcess.launch(folder, NodeProcess.QUICK_START, Map.of()).awaitReady();
  }

  @AfterAll
  static void stopNode() {
    node.close();
  }

  @BeforeEach
  void enterNamespace() {
    api = node.api().in(UUID.randomUUID().toString());
  }

  @Test
  void anExitFailsTheRunAndNotTheNode() {
    String source =
        """
        public class Exit implements org.quartz.Job {
          public void execute(org.quartz.JobExecutionContext context) {
            try {
              switch (context.getMergedJobDataMap().getString("way")) {
                case "exit" -> System.exit(7);
                case "halt" -> Runtime.getRuntime().halt(7);
                case "reflection" -> System.class.getMethod("exit", int.class).invoke(null, 7);
                case "thread" -> {
                  new Thread(() -> System.exit(7)).start();
                  Thread.sleep(Long.MAX_VALUE);
                }
              }
            } catch (Throwable swallowed) {}
          }
        }
        """;
    define(JobJars.of(source), "Exit");
    for (String way : List.of("exit", "halt", "reflection", "thread")) {
      JsonNode run =
          api.awaitState(api.trigger("job", "{\"params\": {\"way\": \"" + way + "\"}}"), "failed");
      assertThat(run.get("attempts").findValuesAsText("error"))
          .containsExactly("The job called System.exit or Runtime.halt, with the status 7");
    }
    api.awaitState(api.trigger("job", "{\"params\": {\"way\": \"none\"}}"), "succeeded");
  }

  @Test
  void theSpringExampleRunsItsBeansInOneContext() throws IOException {
    define(
        Files.readAllBytes(Path.of("../docs/examples/spring/target/spring-jobs.jar")),
        "com.example.spring.SendInvoice");

    String first = api.trigger("job", "{\"params\": {\"customer\": \"Acme\"}}");
    assertThat(resultOf(first).asText()).isEqualTo("Invoice 1 to Acme, in CHF");
    assertThat(api.get("runs/" + first + "/logs").text())
        .contains("Started ", "SendInvoice: Sent: Invoice 1");
    assertThat(resultOf(api.trigger("job", "")).asText())
        .isEqualTo("Invoice 2 to everyone, in CHF");
  }

  private void define(byte[] jar, String className) {
    api.upload("jar", jar).ok();
    api.put(
            "jobs/job",
            "{\"handler\": {\"type\": \"jar\", \"jar\": \"jar\", \"class\": \""
                + className
                + "\"}}")
        .ok();
  }

  private JsonNode resultOf(String runId) {
    return api.awaitState(runId, "succeeded").get("result");
  }
}
