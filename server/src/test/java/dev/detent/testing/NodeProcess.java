package dev.detent.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * One {@code detent serve} from the packaged JAR, in a process of its own on a free loopback port.
 */
public final class NodeProcess implements AutoCloseable {
  private static final Path JAR = Path.of(System.getProperty("detent.jar", "target/detent.jar"));
  private static final Pattern ADDRESS = Pattern.compile("http://127\\.0\\.0\\.1:(\\d+)");

  /** JVM options that shorten a start on a small machine, at the price of peak speed. */
  public static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx256m");

  private final Process process;
  private final Path output;

  private NodeProcess(Process process, Path output) {
    this.process = process;
    this.output = output;
  }

  /** Returns at once. The settings are variables such as {@code DETENT_DB_URL}. */
  public static NodeProcess launch(
      Path folder, List<String> jvmOptions, Map<String, String> settings) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(List.of("-jar", JAR.toAbsolutePath().toString(), "serve"));
    try {
      Path output = Files.createTempFile(Files.createDirectories(folder), "output", ".txt");
      ProcessBuilder builder =
          new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
      Map<String, String> environment = builder.environment();
      environment.keySet().removeIf(name -> name.startsWith("DETENT_"));
      environment.put("DETENT_PORT", "0");
      environment.put("DETENT_DATA_DIR", folder.resolve("data").toString());
      environment.put("DETENT_ADMIN_TOKEN", ApiClient.TOKEN);
      environment.putAll(settings);
      return new NodeProcess(builder.start(), output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public NodeProcess awaitReady() {
    await()
        .atMost(Duration.ofMinutes(2))
        .until(
            () -> {
              assertThat(process.isAlive()).as(output()).isTrue();
              return ADDRESS.matcher(output()).find() && api().get("/readyz").status() == 200;
            });
    return this;
  }

  public ApiClient api() {
    String port = ADDRESS.matcher(output()).results().findFirst().orElseThrow().group(1);
    return new ApiClient(Integer.parseInt(port));
  }

  /** All that it wrote to stdout and stderr. */
  public String output() {
    try {
      return new String(Files.readAllBytes(output), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Sends a signal such as TERM, STOP or CONT. */
  public void signal(String name) {
    try {
      new ProcessBuilder("kill", "-" + name, Long.toString(pid())).start().onExit().join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public int awaitExit() {
    return process.onExit().orTimeout(120, TimeUnit.SECONDS).join().exitValue();
  }

  /** SIGKILL. */
  public void kill() {
    process.destroyForcibly();
    awaitExit();
  }

  @Override
  public void close() {
    kill();
  }
}
