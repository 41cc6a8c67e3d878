package dev.detent.jar;

import static dev.detent.testing.Patience.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.handler.JarHandler;
import dev.detent.handler.RecordedAttempt;
import dev.detent.json.Json;
import dev.detent.problem.Problem;
import dev.detent.sql.Database;
import dev.detent.sql.DatabaseAddress;
import dev.detent.testing.JobJars;
import dev.detent.testing.TestDatabase;
import java.io.ByteArrayInputStream;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JarLoadersTest {
  private static final byte[] JAR = JobJars.of(JarsTest.quartz("One"));

  @TempDir Path folder;
  private Database database;
  private Jars jars;
  private JarLoaders loaders;
  private volatile JarDemand demand = new JarDemand(Set.of(), Set.of());

  @BeforeEach
  void open() {
    database = Database.open(DatabaseAddress.embedded(folder));
    jars = new Jars(database, folder.resolve("jars"));
    loaders = new JarLoaders(jars, () -> demand);
  }

  @AfterEach
  void close() {
    loaders.close();
    database.close();
  }

  @Test
  void keepsAVersionWhileAJobOrAnAttemptUsesIt() throws Exception {
    JarVersionId first = upload(JAR);
    ClassLoader loader = loaderOf(first);
    sweep();
    try (JarLease lease = loaders.lease(first)) {
      assertThat(lease.loader()).isSameAs(loader);
      assertThat(loaderOf(upload(JobJars.of(JarsTest.quartz("Two"))))).isNotSameAs(loader);
      sweep();
      assertThat(loaderOf(first)).isSameAs(loader);
    }
    loaders.sweep(Duration.ofHours(1));
    assertThat(loaderOf(first)).isSameAs(loader);
    sweep();
    assertThat(loaderOf(first)).isNotSameAs(loader);
  }

  @Test
  void anUnloadedVersionCanBeCollected() throws Throwable {
    byte[] jar =
        JobJars.of(
            """
            import dev.detent.api.*;
            import java.lang.annotation.*;
            import java.util.*;
            public class Modern implements Job<Modern.Params> {
              @Retention(RetentionPolicy.RUNTIME) @interface Note {}
              public enum Colour { RED }
              @Note public record Params(@Note List<Colour> colours, Optional<Params> next) {}
              public void run(Params params, JobContext context) throws Exception {
                java.sql.DriverManager.getConnection("jdbc:own:");
                getClass().getResource("Modern.class").openStream().close();
                org.apache.logging.log4j.LogManager.getLogger().info("{}", params);
                org.apache.log4j.Logger.getLogger(getClass()).info(params);
                context.setResult(params);
              }
            }
            """,
            """
            import org.quartz.*;
            public class Classic implements Job {
              public void setSize(int size) {}
              public int getSize() { return 1; }
              public void execute(JobExecutionContext context) { context.setResult(this); }
            }
            """,
            """
            import java.sql.*;
            import java.util.Properties;
            public class OwnDriver implements Driver {
              static {
                try { DriverManager.registerDriver(new OwnDriver()); } catch (SQLException e) { throw new Error(e); }
              }
              public Connection connect(String url, Properties info) {
                return (Connection) java.lang.reflect.Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Connection.class}, (p, m, a) -> null);
              }
              public boolean acceptsURL(String url) { return true; }
              public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) { return null; }
              public int getMajorVersion() { return 1; }
              public int getMinorVersion() { return 0; }
              public boolean jdbcCompliant() { return false; }
              public java.util.logging.Logger getParentLogger() { return null; }
            }
            """);
    JarVersionId first =
        upload(
            Archives.with(jar, "META-INF/services/java.sql.Driver", "OwnDriver".getBytes(UTF_8)));
    JarHandler handler = new JarHandler(loaders);
    assertThat(handler.run(first, "Modern", new RecordedAttempt("{\"colours\": [\"RED\"]}")))
        .hasToString("{\"colours\":[\"RED\"],\"next\":null}");
    assertThat(handler.run(first, "Classic", new RecordedAttempt("{\"size\": 1}")))
        .hasToString("{\"size\":1}");
    WeakReference<ClassLoader> loader = new WeakReference<>(loaderOf(first));

    upload(JAR);
    sweep();
    patiently()
        .until(
            () -> {
              System.gc();
              return loader.get() == null;
            });
  }

  @Test
  void aFailedFetchIsTriedAfresh() throws Exception {
    JarVersionId id = new JarVersionId("default", "reports", 1);
    assertThatThrownBy(() -> loaderOf(id)).hasMessageContaining("no version 1");
    upload(JAR);
    assertThat(loaderOf(id).loadClass("One").getName()).isEqualTo("One");
  }

  @Test
  void loadsAVersionAheadOfItsFiring() throws Exception {
    JarVersionId id = upload(JAR);
    demand = new JarDemand(Set.of(id), Set.of(id));
    sweep();
    patiently()
        .untilAsserted(
            () -> assertThat(folder.resolve("jars")).isDirectoryContaining("glob:**.jar"));

    database.write(handle -> handle.execute("DELETE FROM jar_chunk"));
    assertThat(loaderOf(id).loadClass("One").getName()).isEqualTo("One");
  }

  @Test
  void prunesTheFilesThatNoLoadedVersionUses() throws Exception {
    Path used;
    try (JarLease lease = loaders.lease(upload(JAR))) {
      used = lease.loader().classPath().get(0);
    }
    Path fresh = Files.createFile(used.resolveSibling("fresh.part"));
    Path old = Files.createFile(used.resolveSibling("old.jar"));
    for (Path file : List.of(used, old)) {
      Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofHours(2))));
    }
    loaders.prune();
    assertThat(old).doesNotExist();
    assertThat(List.of(used, fresh)).allSatisfy(file -> assertThat(file).exists());
  }

  @Test
  void theHooksRunOnceAroundAVersionsAttempts() throws Throwable {
    Path events = folder.resolve("events");
    String hooks =
        """
        import java.nio.file.*;
        import java.util.*;
        public class Hooks implements dev.detent.api.Lifecycle {
          static int tries;
          public static class Bean implements org.quartz.Job {
            final int madeIn;
            Bean(int madeIn) { this.madeIn = madeIn; }
            public void execute(org.quartz.JobExecutionContext context) { context.setResult(madeIn); }
          }
          public void start() throws Exception {
            note("start");
            if (++tries == 1) throw new IllegalStateException("not yet");
          }
          public <T> Optional<T> job(Class<T> type) {
            return type == Bean.class ? Optional.of(type.cast(new Bean(tries))) : Optional.empty();
          }
          public void stop() throws Exception { note("stop"); }
          void note(String event) throws Exception {
            boolean ownLoader = Thread.currentThread().getContextClassLoader() == getClass().getClassLoader();
            Files.writeString(Path.of(%s), event + ":" + ownLoader + " ", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
          }
        }
        """;
    JarVersionId id =
        upload(JobJars.of(hooks.formatted(Json.text(events.toString())), JarsTest.quartz("One")));
    JarHandler handler = new JarHandler(loaders);
    RecordedAttempt attempt = new RecordedAttempt("{}");
    assertThat(events).doesNotExist();

    assertThatThrownBy(() -> handler.run(id, "One", attempt)).hasMessage("not yet");
    assertThat(handler.run(id, "Hooks$Bean", attempt).asInt()).isEqualTo(2);
    assertThat(handler.run(id, "One", attempt)).isNull();
    assertThat(events).hasContent("start:true start:true ");
    upload(JAR);
    sweep();
    patiently()
        .untilAsserted(() -> assertThat(events).hasContent("start:true start:true stop:true "));
  }

  @Test
  void aDatabaseThatDoesNotAnswerShowsAsUnavailable() throws Exception {
    whileFetchesHang(
        (node, id) ->
            assertThatThrownBy(() -> node.lease(id))
                .isInstanceOfSatisfying(
                    Problem.class,
                    problem -> assertThat(problem.kind()).isEqualTo(Problem.Kind.UNAVAILABLE)));
  }

  @Test
  void interruptingAWaitingWorkerDoesNotHarmTheFetch() throws Exception {
    whileFetchesHang(
        (node, id) -> {
          Thread.currentThread().interrupt();
          assertThatThrownBy(() -> node.lease(id)).isInstanceOf(InterruptedException.class);
        });
  }

  /** Afterwards the JAR must load. */
  private void whileFetchesHang(BiConsumer<JarLoaders, JarVersionId> steps) throws Exception {
    try (TestDatabase test = TestDatabase.mysql();
        Database mysql = test.open();
        Handle blocker = test.jdbi().open()) {
      Jars shared = new Jars(mysql, folder.resolve("shared"));
      JarVersionId id =
          Archives.upload(mysql, shared, "reports", new ByteArrayInputStream(JAR)).id();
      try (JarLoaders node = new JarLoaders(shared, () -> demand)) {
        blocker.execute("LOCK TABLES jar_chunk WRITE");
        steps.accept(node, id);
        blocker.execute("UNLOCK TABLES");
        try (JarLease lease = node.lease(id)) {
          assertThat(lease.loader().loadClass("One").getName()).isEqualTo("One");
        }
      }
    }
  }

  /** A job then uses that version, and no other. */
  private JarVersionId upload(byte[] jar) {
    JarVersionId id =
        Archives.upload(database, jars, "reports", new ByteArrayInputStream(jar)).id();
    demand = new JarDemand(Set.of(id), Set.of());
    return id;
  }

  private ClassLoader loaderOf(JarVersionId id) throws InterruptedException {
    try (JarLease lease = loaders.lease(id)) {
      return lease.loader();
    }
  }

  private void sweep() {
    loaders.sweep(Duration.ZERO);
  }
}
