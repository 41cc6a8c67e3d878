package dev.detent.fault;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A wall clock that can be stepped while its process runs. Monotonic time stays true. */
record WallClock(String library, Path file) {
  /** For the process that is to go by it. */
  Map<String, String> variables() {
    return Map.of(
        "LD_PRELOAD", library,
        "FAKETIME_TIMESTAMP_FILE", file.toString(),
        "FAKETIME_CACHE_DURATION", "1",
        "FAKETIME_DONT_FAKE_MONOTONIC", "1",
        // With this workaround on, a JVM's timed waits return at once.
        "FAKETIME_FORCE_MONOTONIC_FIX", "0");
  }

  /** The process notices within two seconds. */
  void set(Duration offset) throws IOException {
    Path next = Path.of(file + ".next");
    Files.move(Files.writeString(next, "%+d\n".formatted(offset.toSeconds())), file, ATOMIC_MOVE);
  }

  /** A killed libfaketime leaves these, and they would trip the next process with that id. */
  static void cleanUpAfter(long pid) {
    Stream.of("faketime_shm_", "sem.faketime_sem_")
        .forEach(prefix -> FileUtils.deleteQuietly(new File("/dev/shm", prefix + pid)));
  }
}
