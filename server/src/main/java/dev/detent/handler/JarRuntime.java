package dev.detent.handler;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.detent.jar.JarClassLoader;
import dev.detent.jar.JobClass;
import dev.detent.json.Json;
import dev.detent.params.JobJson;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the attempts of one loaded JAR share. It hangs on the JAR's class loader, so that what it
 * caches about the JAR's classes goes when they go.
 */
final class JarRuntime implements AutoCloseable {
  private static final Pattern POOL_TYPE =
      Pattern.compile("Executor|ForkJoinPool|CompletionService|java\\.util\\.Timer\\b");

  private final JarClassLoader loader;
  private final JobInstances instances;
  private final ObjectMapper mapper = JobJson.newMapper();
  private final Map<String, PreparedJob> jobs = new ConcurrentHashMap<>();
  private final AtomicLong started = new AtomicLong();
  private final AtomicLong ended = new AtomicLong();
  private final AtomicLong unattributedWrites = new AtomicLong();
  private final Set<Class<?>> classesWithoutPools = ConcurrentHashMap.newKeySet();

  private JarRuntime(JarClassLoader loader) {
    this.loader = loader;
    this.instances = new JobInstances(loader);
  }

  static JarRuntime of(JarClassLoader loader) {
    return loader.attachment(JarRuntime.class, JarRuntime::new);
  }

  /** The first call for a class may run the JAR's code. */
  PreparedJob job(String className) throws ClassNotFoundException {
    PreparedJob job = jobs.get(className);
    if (job == null) {
      JobClass found =
          loader.contents().jobClass(className).orElseThrow(() -> noSuchClass(className));
      Class<?> type = loader.loadClass(className);
      if (type.getClassLoader() != loader) {
        throw Problem.invalid(
            "The class " + className + " is the server's, and hides the JAR's own");
      }
      loader.registerDrivers();
      job =
          switch (found.kind()) {
            case QUARTZ ->
                new QuartzJob(type.asSubclass(org.quartz.Job.class), found.keepsData(), instances);
            case JOBS_API -> new ApiJob(type, instances, mapper);
          };
      jobs.put(className, job);
    }
    return job;
  }

  /** Never fails: the job has done its work by now, and must not be run again for its result. */
  JsonNode toJson(Object result) {
    try {
      // By way of bytes, so that the server's own limits on JSON hold for it.
      return Json.parse(mapper.writeValueAsBytes(result));
    } catch (IOException | RuntimeException | Error e) {
      return TextNode.valueOf(textOf(result));
    }
  }

  /** Gives a ticket for {@link #isAlone}. */
  long attemptStarted() {
    long endedBefore = ended.get();
    long number = started.incrementAndGet();
    return number == endedBefore + 1 ? number : -1;
  }

  void attemptEnded() {
    ended.incrementAndGet();
  }

  /** Whether no other attempt of this JAR has been under way since the ticket's attempt began. */
  boolean isAlone(long ticket) {
    return started.get() == ticket;
  }

  /** Whether a class that the JAR has loaded has a field through which runs could share a pool. */
  boolean mayShareThreadPools() {
    return loader.definedClasses().anyMatch(this::hasPoolField);
  }

  void countUnattributedWrite() {
    unattributedWrites.incrementAndGet();
  }

  long unattributedWrites() {
    return unattributedWrites.get();
  }

  /** Runs the JAR's stop hook. */
  @Override
  public void close() throws Exception {
    instances.stop();
  }

  private Problem noSuchClass(String name) {
    return Problem.invalid(
        "The run's version of the JAR has no job class %s.%s"
            .formatted(Wording.quote(name), loader.contents().didYouMean(name)));
  }

  private boolean hasPoolField(Class<?> type) {
    if (classesWithoutPools.contains(type)) {
      return false;
    }
    try {
      if (Stream.of(type.getDeclaredFields()).anyMatch(JarRuntime::holdsPool)) {
        return true;
      }
    } catch (LinkageError | RuntimeException e) {
      return true;
    }
    classesWithoutPools.add(type);
    return false;
  }

  private static boolean holdsPool(Field field) {
    return Executor.class.isAssignableFrom(field.getType())
        || POOL_TYPE.matcher(field.getGenericType().getTypeName()).find();
  }

  static String textOf(@Nullable Object result) {
    try {
      return requireNonNull(String.valueOf(result));
    } catch (RuntimeException | Error e) {
      return requireNonNull(result).getClass().getName();
    }
  }
}
