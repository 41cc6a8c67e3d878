package dev.detent.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command and all that it starts. Where there is {@code setsid}, they are a session of their own,
 * which a watcher kills once its pipe from this node closes: so they end with the node too.
 */
public final class ProcessTree {
  public static final String SHELL = "/bin/sh";

  /** All that it gets of the node's variables, among which passwords stand under any name. */
  private static final Set<String> INHERITED =
      Set.of(
          "PATH",
          "HOME",
          "USER",
          "LOGNAME",
          "LANG",
          "LC_ALL",
          "LC_CTYPE",
          "TZ",
          "TMPDIR",
          "JAVA_HOME");

  private static final List<String> OWN_SESSION =
      Stream.of("/usr/bin/setsid", "/bin/setsid")
          .filter(path -> new File(path).canExecute())
          .limit(1)
          .toList();

  /**
   * Kills the leader's group, and then the session's other groups, such as {@code timeout} makes.
   * In a process's stat, the name is followed by state, parent, group, session and many numbers.
   */
  private static final String WATCH =
      """
      read -r leader || exit
      read -r _
      kill -KILL "-$leader"
      status=$?
      member=".*\\) [^Z] [0-9]+ ([0-9]+) $leader [-0-9 ]{30,}$"
      for group in $(cat /proc/[0-9]*/stat | LC_ALL=C sed -nE "s/$member/\\1/p"); do
        kill -KILL "-$group" && status=0
      done
      exit $status
      """;

  /** Less than the time after which an attempt counts as stuck. */
  private static final Duration TIME_TO_TIDY_UP = Duration.ofSeconds(3);

  private final Process watcher;
  private final Process leader;

  /** Starts a shell that waits for {@link #execute}, so that nothing ever runs unwatched. */
  public ProcessTree() throws IOException {
    watcher = shell("-c", WATCH).redirectOutput(Redirect.DISCARD).start();
    try {
      leader = shell("-s").start();
      watcher.getOutputStream().write((leader.pid() + "\n").getBytes(UTF_8));
      watcher.getOutputStream().flush();
    } catch (IOException e) {
      watcher.destroyForcibly();
      throw e;
    }
  }

  /**
   * Has the shell replace itself with the program. Everything goes to it as quoted UTF-8, since
   * Java would turn what the node's locale lacks into question marks.
   */
  public void execute(
      List<String> arguments, Map<String, String> variables, @Nullable String directory)
      throws IOException {
    // In braces, a script that is cut short does nothing.
    StringBuilder script = new StringBuilder("{\n");
    if (directory != null) {
      script.append("cd -- ").append(quoted(directory)).append(" || exit\n");
    }
    variables.forEach(
        (name, value) -> script.append("export ").append(quoted(name + "=" + value)).append('\n'));
    script.append("exec");
    arguments.forEach(argument -> script.append(' ').append(quoted(argument)));
    script.append(" </dev/null\n}\n");
    try (OutputStream input = leader.getOutputStream()) {
      input.write(script.toString().getBytes(UTF_8));
    }
  }

  /** Both stdout and stderr. */
  public InputStream output() {
    return leader.getInputStream();
  }

  public int awaitExit() throws InterruptedException {
    return leader.waitFor();
  }

  public boolean endsWithin(Duration time) throws InterruptedException {
    return leader.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** SIGTERM for all, and SIGKILL for those that are still there after a moment. */
  public void terminate() {
    List<ProcessHandle> members = members().toList();
    members.forEach(ProcessHandle::destroy);
    long deadline = System.nanoTime() + TIME_TO_TIDY_UP.toNanos();
    while (members.stream().anyMatch(ProcessTree::isRunning) && System.nanoTime() < deadline) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
    }
    Stream.concat(members(), members.stream()).toList().forEach(ProcessHandle::destroyForcibly);
  }

  /** Kills what is left of the session, and returns whether there was anything. */
  public boolean killLeftovers() throws InterruptedException {
    try {
      watcher.getOutputStream().close();
    } catch (IOException e) {
      // Somebody has killed the watcher.
    }
    return watcher.waitFor() == 0;
  }

  private Stream<ProcessHandle> members() {
    return Stream.concat(Stream.of(leader.toHandle()), leader.descendants());
  }

  /** A process that has ended is alive until somebody reaps it, but has no command any more. */
  private static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  private static ProcessBuilder shell(String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.of(OWN_SESSION, List.of(SHELL), List.of(arguments))
                .flatMap(List::stream)
                .toList());
    builder.environment().keySet().retainAll(INHERITED);
    return builder.redirectErrorStream(true);
  }

  /** Between single quotes, a shell gives no character a meaning but the quote itself. */
  private static String quoted(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }
}
