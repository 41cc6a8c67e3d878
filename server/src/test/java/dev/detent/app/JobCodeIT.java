package dev.detent.app;

import static dev.detent.testing.Patience.patiently;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.jar.Archives;
import dev.detent.json.Json;
import dev.detent.testing.ApiClient;
import dev.detent.testing.JobJars;
import dev.detent.testing.NodeProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** What job code cannot do to a real node, and JARs as real builds make them. */
class JobCodeIT {
  @TempDir static Path folder;
  private static NodeProcess node;
  private ApiClient api;

  @BeforeAll
  static void startNode() {
    List<String> options = new ArrayList<>(NodeProcess.QUICK_START);
    options.add("-XX:MaxMetaspaceSize=192m");
    node = NodeProcess.launch(folder, options, Map.of()).awaitReady();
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

  @Test
  void theTableScanExampleAddsUpItsShards() throws IOException {
    String url =
        "jdbc:h2:mem:;INIT=CREATE TABLE payment AS SELECT X AS id, 2.50 AS amount FROM SYSTEM_RANGE(1, 100)";
    api.put("secrets/payments-url", Json.text(Map.of("value", url))).ok();
    api.send(
            "PUT",
            "jars/scan?createJobs=true",
            Files.readAllBytes(Path.of("../docs/examples/table-scan/target/table-scan.jar")))
        .ok();

    assertThat(
            resultOf(
                api.trigger("payment-total", "{\"params\": {\"shards\": 3, \"pageSize\": 20}}")))
        .hasToString("{\"payments\":100,\"amount\":250.00}");
  }

  /** Kept, the versions would need 200 MB of Metaspace. Each leaves a value on its worker. */
  @Test
  void deletedVersionsLeaveNothingBehind() throws IOException {
    byte[] jar =
        Archives.with(
            JobJars.of(
                """
                public class Heavy implements org.quartz.Job {
                  static final ThreadLocal<Heavy> LAST = new ThreadLocal<>();
                  public void execute(org.quartz.JobExecutionContext context) {
                    try { getClass().getClassLoader().loadClass("Ballast"); } catch (ClassNotFoundException e) { throw new Error(e); }
                    LAST.set(this);
                  }
                }
                """),
            "Ballast.class",
            fiveMegabytesOfCode());
    for (int round = 0; round < 40; round++) {
      define(jar, "Heavy");
      JsonNode run = api.post("jobs/job/trigger?wait=60s").ok();
      assertThat(run.get("state").asText()).as("round %d: %s", round, run).isEqualTo("succeeded");
      api.delete("jobs/job").ok();
      api.delete("jars/jar").ok();
    }
    patiently().until(() -> openJars() < 10);
  }

  /** Linux alone shows a process's files. */
  private static long openJars() throws IOException {
    long count = 0;
    for (File handle :
        requireNonNullElse(new File("/proc/" + node.pid() + "/fd").listFiles(), new File[0])) {
      count += handle.getCanonicalPath().matches(".*/jars/\\w+\\.jar") ? 1 : 0;
    }
    return count;
  }

  private static byte[] fiveMegabytesOfCode() {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, "Ballast", null, "java/lang/Object", null);
    for (int method = 0; method < 100; method++) {
      MethodVisitor code =
          type.visitMethod(Opcodes.ACC_STATIC, "method" + method, "()V", null, null);
      IntStream.range(0, 50_000).forEach(unused -> code.visitInsn(Opcodes.NOP));
      code.visitInsn(Opcodes.RETURN);
      code.visitMaxs(0, 0);
    }
    return type.toByteArray();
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
