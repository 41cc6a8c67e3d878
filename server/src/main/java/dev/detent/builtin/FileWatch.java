package dev.detent.builtin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.handler.AttemptContext;
import dev.detent.job.FileWatchDefinition;
import dev.detent.json.Durations;
import dev.detent.json.Json;
import java.io.File;
import java.nio.file.FileSystems;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.quartz.JobExecutionException;
import org.quartz.jobs.DirectoryScanJob;
import org.quartz.jobs.DirectoryScanListener;

/** One attempt of a {@code file-watch} job: Quartz's scan, repeated until it finds a file. */
final class FileWatch {
  private static final int MOST_LISTED = 1_000;
  private static final String LISTENER = "listener";

  /**
   * The scan passes over what last changed at or before this time. Quartz keeps the key private.
   */
  private static final String CHANGED_AFTER = "LAST_MODIFIED_TIME";

  private final FileWatchDefinition definition;
  private final AttemptContext attempt;
  private final File directory;
  private final PathMatcher pattern;

  FileWatch(FileWatchDefinition definition, AttemptContext attempt) {
    this.definition = definition;
    this.attempt = attempt;
    this.directory = new File(definition.directory()).getAbsoluteFile();
    this.pattern = FileSystems.getDefault().getPathMatcher("glob:" + definition.pattern());
  }

  JsonNode run() throws BuiltInFailure, InterruptedException, JobExecutionException {
    String wanted = definition.pattern() + " in " + directory;
    Notes.write(attempt, "Looking for " + wanted + "\n");
    long deadline = System.nanoTime() + definition.waitFor().toNanos();
    while (true) {
      long left = deadline - System.nanoTime();
      List<String> files = scan();
      if (!files.isEmpty()) {
        ObjectNode result = Json.object().put("count", files.size());
        files.stream().limit(MOST_LISTED).forEach(result.putArray("files")::add);
        return result;
      }
      if (left <= 0) {
        throw new BuiltInFailure(
            "No file " + wanted + " was ready within " + Durations.format(definition.waitFor()),
            null);
      }
      attempt.heartbeat();
      TimeUnit.NANOSECONDS.sleep(Math.min(left, definition.pollEvery().toNanos()));
    }
  }

  private List<String> scan() throws BuiltInFailure, JobExecutionException {
    // To Quartz, such a directory is an empty one.
    if (!directory.isDirectory() || !directory.canRead() || !directory.canExecute()) {
      throw new BuiltInFailure(directory + " is not a directory that this node can read", null);
    }
    long changedAfter =
        definition
            .maxAge()
            .map(age -> attempt.scheduledAt().minus(age).toEpochMilli())
            .orElse(Long.MIN_VALUE);
    Map<String, Object> data =
        Map.of(
            DirectoryScanJob.DIRECTORY_NAME,
            directory.getPath(),
            DirectoryScanJob.DIRECTORY_SCAN_LISTENER_NAME,
            LISTENER,
            DirectoryScanJob.MINIMUM_UPDATE_AGE,
            definition.minAge().toMillis(),
            CHANGED_AFTER,
            changedAfter);
    List<File> found = new ArrayList<>();
    DirectoryScanListener listener = files -> Collections.addAll(found, files);
    DirectoryScanJob scan = new DirectoryScanJob();
    scan.execute(QuartzContexts.of(scan, data, Map.of(LISTENER, listener)));
    return found.stream().filter(this::isWanted).map(File::getPath).sorted().toList();
  }

  /**
   * As in a shell, a name with a leading dot must be asked for: uploads under way often have one.
   */
  private boolean isWanted(File file) {
    return file.isFile()
        && (!file.getName().startsWith(".") || definition.pattern().startsWith("."))
        && pattern.matches(file.toPath().getFileName());
  }
}
