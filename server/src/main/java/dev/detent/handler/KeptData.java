package dev.detent.handler;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.job.JobData;
import dev.detent.json.Json;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;
import org.jspecify.annotations.Nullable;
import org.quartz.JobDataMap;

/**
 * Carries a Quartz job's data map from run to run. Values are serialised, as Quartz's own store
 * does it, since the job expects a {@code Long} or a {@code Date} back. Only its JAR reads them.
 */
final class KeptData {
  private static final int MOST_BYTES = 1024 * 1024;

  private final ClassLoader jar;
  private final RunLog log;
  private final Set<String> restored = new HashSet<>();
  private final Map<String, byte[]> before = new HashMap<>();

  /** Lays what earlier runs left over the params. */
  KeptData(JobDataMap params, ObjectNode entries, ClassLoader jar, RunLog log) {
    this.jar = jar;
    this.log = log;
    entries.forEachEntry(
        (key, entry) -> {
          restored.add(key);
          if (entry.isNull()) {
            params.remove(key);
          } else {
            params.put(key, read(key, entry.path(JobData.SERIALISED).asText()));
          }
        });
    params.forEach((key, value) -> write(key, value).ifPresent(bytes -> before.put(key, bytes)));
  }

  /** Never fails: the job has done its work, and must not be run again for its data. */
  ObjectNode changes(JobDataMap after) {
    ObjectNode changes = Json.object();
    before.keySet().stream().filter(key -> !after.containsKey(key)).forEach(changes::putNull);
    long size = 0;
    for (Map.Entry<String, Object> entry : new HashMap<>(after).entrySet()) {
      String key = entry.getKey();
      byte[] bytes = write(key, entry.getValue()).orElse(null);
      boolean changed = bytes != null && !Arrays.equals(bytes, before.get(key));
      if (bytes != null && (changed || restored.contains(key))) {
        size += key.length() + bytes.length;
      }
      if (changed && size <= MOST_BYTES) {
        changes
            .putObject(key)
            .put(JobData.SERIALISED, Base64.getEncoder().encodeToString(bytes))
            .put(JobData.SHOWN, JarRuntime.textOf(entry.getValue()));
      }
    }
    if (size > MOST_BYTES) {
      log.error(
          "The job's data was not kept: it has %d bytes, and the limit is %d"
              .formatted(size, MOST_BYTES),
          null);
      return Json.object();
    }
    changes.properties().removeIf(change -> change.getKey().startsWith("detent."));
    return changes;
  }

  private Optional<byte[]> write(String key, @Nullable Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream objects = new ObjectOutputStream(bytes)) {
      objects.writeObject(value);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      log.error(
          "The job's data under " + Wording.quote(key) + " cannot be serialised, and was not kept",
          e);
      return Optional.empty();
    }
    return Optional.of(bytes.toByteArray());
  }

  @SuppressWarnings("BanSerializableRead") // The job's own code wrote it.
  private @Nullable Object read(String key, String serialised) {
    try (ObjectInputStream objects =
        new ClassLoaderObjectInputStream(
            jar, new ByteArrayInputStream(Base64.getDecoder().decode(serialised)))) {
      return objects.readObject();
    } catch (IOException | ClassNotFoundException | IllegalArgumentException e) {
      throw Problem.conflict(
          "The data that an earlier run kept under %s cannot be read (%s). Roll the JAR back, or delete the job's data"
              .formatted(Wording.quote(key), e));
    }
  }
}
