package dev.detent.builtin;

import dev.detent.handler.AttemptContext;
import dev.detent.job.CommandDefinition;
import dev.detent.problem.Wording;
import dev.detent.process.OutputCopy;
import dev.detent.process.ProcessTree;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** One attempt of a {@code command} job. */
final class CommandRun {
  private final CommandDefinition definition;
  private final AttemptContext attempt;

  CommandRun(CommandDefinition definition, AttemptContext attempt) {
    this.definition = definition;
    this.attempt = attempt;
  }

  void run() throws BuiltInFailure, InterruptedException {
    Map<String, String> variables = CommandEnvironment.of(definition, attempt);
    int exitCode;
    try {
      exitCode = execute(variables);
    } catch (IOException e) {
      throw new BuiltInFailure("The command could not be started: " + Wording.rootCause(e), null);
    }
    if (exitCode != 0) {
      throw new BuiltInFailure(
          "The command ended with exit code " + exitCode + meaningOf(exitCode), null);
    }
  }

  private int execute(Map<String, String> variables)
      throws IOException, InterruptedException, BuiltInFailure {
    List<String> arguments =
        definition.shell() == null
            ? definition.args()
            : List.of(ProcessTree.SHELL, "-c", definition.shell());
    ProcessTree tree = new ProcessTree();
    OutputCopy output =
        new OutputCopy(
            tree.output(),
            text -> {
              attempt.heartbeat();
              Notes.write(attempt, text);
            });
    try {
      tree.execute(arguments, variables, definition.directory());
      return tree.awaitExit();
    } catch (InterruptedException e) {
      tree.terminate();
      throw new BuiltInFailure("The command was stopped", null);
    } finally {
      boolean leftSome = tree.killLeftovers();
      output.awaitRest();
      if (leftSome && !attempt.isStopRequested()) {
        Notes.write(attempt, "--- The processes that the command left behind were killed ---\n");
      }
    }
  }

  private static String meaningOf(int exitCode) {
    return switch (exitCode) {
      case 126 -> ", as when a program cannot be executed";
      case 127 -> ", as when a program is not found";
      default -> "";
    };
  }
}
