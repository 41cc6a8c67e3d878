package dev.detent.child;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.handler.AttemptContext;
import dev.detent.handler.Diagnosis;
import dev.detent.jar.JarClassLoader;
import dev.detent.job.JobDefinition;
import dev.detent.json.Json;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import dev.detent.process.OutputCopy;
import dev.detent.process.ProcessTree;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one attempt in a JVM of its own, and sees to it that nothing of it is left afterwards. */
public final class ChildJvm {
  /** Short, since a node that is cut off must be rid of its attempts before others take them. */
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(2);

  private static final Duration TIME_FOR_STOP_HOOK = Duration.ofSeconds(10);

  /** What {@code ExitOnOutOfMemoryError} prints. */
  private static final String OUT_OF_MEMORY = "Terminating due to java.lang.OutOfMemoryError";

  private final JobDefinition definition;
  private final AttemptContext attempt;
  private final Runnable onEnding;
  private volatile boolean outOfMemory;
  private long pingedAt = System.nanoTime();
  private boolean stoodStill;

  /**
   * @param onEnding is run when the job's code has ended, before the stop hook
   */
  public ChildJvm(JobDefinition definition, AttemptContext attempt, Runnable onEnding) {
    this.onEnding = onEnding;
    this.definition = definition;
    this.attempt = attempt;
  }

  /** Gives the result. An interrupt stops the attempt, by force if need be. */
  public @Nullable JsonNode run(JarClassLoader jar, String className)
      throws ChildFailure, InterruptedException {
    Launch launch =
        new Launch(
            Json.text(jar.contents()),
            jar.classPath().stream().map(Path::toString).toList(),
            className,
            definition.failures());
    try (AttemptServer server = new AttemptServer(launch, attempt, onEnding)) {
      try {
        int exitCode = execute(server);
        if (!server.hasEnding()) {
          throw new ChildFailure(Diagnosis.saying(explain(exitCode)), stoodStill);
        }
      } catch (InterruptedException e) {
        if (!server.hasEnding()) {
          throw e;
        }
      }
      return server.result();
    } catch (IOException e) {
      throw Problem.unavailable("This node cannot start a JVM: " + Wording.rootCause(e), e);
    }
  }

  private int execute(AttemptServer server) throws IOException, InterruptedException {
    ProcessTree tree = new ProcessTree();
    OutputCopy output = new OutputCopy(tree.output(), this::log);
    try {
      tree.execute(command(server.address()), NodeOptions.variables(), null);
      watch(tree, server);
      return tree.awaitExit();
    } finally {
      tree.killLeftovers();
      output.awaitRest();
    }
  }

  /** Returns once the JVM has ended or has been killed. */
  private void watch(ProcessTree tree, AttemptServer server) {
    try {
      while (!server.hasEnding() && !tree.endsWithin(Link.PING_INTERVAL)) {
        noteStandstill();
        server.tell(Link.Kind.PING);
      }
      noteStandstill();
      terminateAfter(tree, TIME_FOR_STOP_HOOK);
    } catch (InterruptedException e) {
      server.tell(Link.Kind.STOP);
      try {
        terminateAfter(tree, server.hasEnding() ? Duration.ZERO : TIME_TO_STOP);
      } catch (InterruptedException again) {
        tree.terminate();
      }
    }
  }

  private void terminateAfter(ProcessTree tree, Duration time) throws InterruptedException {
    if (!tree.endsWithin(time)) {
      tree.terminate();
      log("--- Its JVM did not end in time, and was killed ---\n");
    }
  }

  private void noteStandstill() {
    long now = System.nanoTime();
    stoodStill =
        now - pingedAt >= Link.LONGEST_SILENCE.minus(Link.PING_INTERVAL).toNanos() || stoodStill;
    pingedAt = now;
  }

  private List<String> command(Path address) throws IOException {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "@" + NodeOptions.writeTo(address.resolveSibling("options")),
        "-Xmx" + definition.isolation().memory(),
        "-XX:+UseSerialGC",
        "-XX:+ExitOnOutOfMemoryError",
        "-cp",
        System.getProperty("java.class.path"),
        ChildMain.class.getName(),
        address.toString());
  }

  private String explain(int exitCode) {
    return outOfMemory
        ? "Its JVM ended after an OutOfMemoryError with memory: " + definition.isolation().memory()
        : "Its JVM ended with exit code %d, as when the job calls System.exit or Runtime.halt, or the process is killed"
            .formatted(exitCode);
  }

  private void log(String text) {
    if (text.contains(OUT_OF_MEMORY)) {
      outOfMemory = true;
    }
    byte[] bytes = text.getBytes(UTF_8);
    attempt.log(bytes, 0, bytes.length);
  }
}
