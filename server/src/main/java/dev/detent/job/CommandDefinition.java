package dev.detent.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The handler {@code command}: a program with its arguments, or else a line for the shell.
 *
 * @param directory null for the node's own
 */
public record CommandDefinition(
    List<String> args, @Nullable String shell, @Nullable String directory, Map<String, String> env)
    implements HandlerDefinition {

  /** Linux takes 128 KiB for one argument or variable. */
  private static final int MOST_BYTES = 128_000;

  private static final int MOST_ARGUMENTS = 1_000;
  private static final Pattern VARIABLE = Pattern.compile("(?!DETENT_)[A-Za-z_]\\w{0,199}");

  static CommandDefinition read(Fields fields) {
    // Every user of the machine can read a process's arguments, so they take no secret.
    HandlerFields.allowOnly(fields, List.of("args", "shell", "directory"), List.of("env"));
    if (fields.has("args") == fields.has("shell")) {
      throw Problem.takes(
          fields.path(), "one of args and shell", fields.has("args") ? "both" : "neither");
    }
    List<String> args = fields.texts("args", MOST_ARGUMENTS);
    String shell = fields.text("shell").orElse(null);
    if (shell != null && shell.isBlank()) {
      throw Problem.takes(fields.path("shell"), "a line for the shell", "a blank one");
    }
    if (shell == null && (args.isEmpty() || args.get(0).isBlank() || args.get(0).startsWith("-"))) {
      throw Problem.takes(fields.path("args"), "a program and its arguments", Json.text(args));
    }
    Map<String, String> env =
        HandlerFields.texts(
            fields,
            "env",
            VARIABLE,
            "names of letters, digits and underscores that start neither with a digit nor with DETENT_");
    env.forEach((name, value) -> checkPassable(fields.path("env") + "." + name, value));
    args.forEach(argument -> checkPassable(fields.path("args"), argument));
    checkPassable(fields.path("shell"), requireNonNullElse(shell, ""));
    return new CommandDefinition(
        args, shell, HandlerFields.line(fields, "directory").orElse(null), env);
  }

  /** Refuses, without quoting it, text that cannot be a process's argument or variable. */
  public static String checkPassable(String field, String text) {
    if (text.indexOf('\0') >= 0) {
      throw Problem.invalid(field, "cannot be passed to a command: it holds a NUL character");
    }
    int bytes = text.getBytes(UTF_8).length;
    if (bytes > MOST_BYTES) {
      throw Problem.takes(field, "up to " + MOST_BYTES + " bytes for a command", bytes);
    }
    return text;
  }

  @Override
  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("type", "command");
    args.forEach(argument -> json.withArrayProperty("args").add(argument));
    if (shell != null) {
      json.put("shell", shell);
    }
    if (directory != null) {
      json.put("directory", directory);
    }
    env.forEach((name, value) -> json.withObjectProperty("env").put(name, value));
    return json;
  }
}
