package dev.detent.handler;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.jar.Archives;
import dev.detent.jar.JarDemand;
import dev.detent.jar.JarLoaders;
import dev.detent.jar.JarVersion;
import dev.detent.jar.JarVersionId;
import dev.detent.jar.Jars;
import dev.detent.sql.Database;
import dev.detent.sql.DatabaseAddress;
import dev.detent.testing.JobJars;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;

/** A handler on an embedded database, on which tests upload and run jobs. */
final class JobBench implements AutoCloseable {
  private final Set<JarVersionId> uploaded = ConcurrentHashMap.newKeySet();
  private final Path folder;
  private final Database database;
  private final Jars jars;
  private final JarLoaders loaders;
  private final JarHandler handler;

  /** A job class in an uploaded JAR. */
  record Uploaded(JarHandler handler, JarVersionId jar, String className) {
    JsonNode run(RecordedAttempt attempt) throws Throwable {
      return handler.run(jar, className, attempt);
    }

    JsonNode run(String params) throws Throwable {
      return run(new RecordedAttempt(params.replace('\'', '"')));
    }

    CompletableFuture<JsonNode> start(RecordedAttempt attempt) {
      CompletableFuture<JsonNode> result = new CompletableFuture<>();
      new Thread(
              () -> {
                try {
                  result.complete(run(attempt));
                } catch (Throwable e) {
                  result.completeExceptionally(e);
                }
              })
          .start();
      return result.orTimeout(30, TimeUnit.SECONDS);
    }
  }

  JobBench() {
    JobOutput.install();
    try {
      folder = Files.createTempDirectory("job-bench");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    database = Database.open(DatabaseAddress.embedded(folder));
    jars = new Jars(database, folder.resolve("jars"));
    loaders = new JarLoaders(jars, () -> new JarDemand(Set.copyOf(uploaded), Set.of()));
    handler = new JarHandler(loaders);
  }

  static String quartzSource(String members, String body) {
    return """
        import java.util.*;
        import java.util.concurrent.*;
        import org.quartz.*;
        public class Sample implements Job {
          %s
          public void execute(JobExecutionContext context) throws JobExecutionException {
            JobDataMap data = context.getMergedJobDataMap();
            try { %s } catch (Exception e) { throw new JobExecutionException(e); }
          }
        }
        """
        .formatted(members, body);
  }

  Uploaded quartz(String members, String body) {
    return upload(JobJars.of(quartzSource(members, body)), "Sample");
  }

  /** The members declare the record {@code Params}. */
  Uploaded api(String members, String body) {
    String source =
        """
        import dev.detent.api.*;
        import java.math.*;
        import java.time.*;
        import java.util.*;
        public class Sample implements Job<Sample.Params> {
          %s
          public void run(Params params, JobContext context) throws Exception { %s }
        }
        """;
    return upload(JobJars.of(source.formatted(members, body)), "Sample");
  }

  Uploaded upload(byte[] jar, String className) {
    JarVersion version =
        Archives.upload(
            database, jars, UUID.randomUUID().toString(), new ByteArrayInputStream(jar));
    uploaded.add(version.id());
    return new Uploaded(handler, version.id(), className);
  }

  @Override
  public void close() throws IOException {
    loaders.close();
    database.close();
    PathUtils.deleteDirectory(folder);
  }
}
