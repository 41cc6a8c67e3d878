package dev.detent.jar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.handler.JarHandler;
import dev.detent.handler.RecordedAttempt;
import dev.detent.problem.Problem;
import dev.detent.sql.Database;
import dev.detent.sql.DatabaseAddress;
import dev.detent.testing.JobJars;
import dev.detent.testing.TestDatabase;
import java.io.ByteArrayInputStream;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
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

  @BeforeEach
  void open() {
    database = Database.open(DatabaseAddress.embedded(folder));
    jars = new Jars(database, folder.resolve("jars"));
    loaders = new JarLoaders(jars);
  }

  @AfterEach
  void close() {
    loaders.close();
    database.close();
  }

  @Test
  void keepsAVersionWhileItIsActiveOrInUse() throws Exception {
    JarVersionId first = upload(JAR);
    ClassLoader loader = loaderOf(first);
    sweep();
    try (JarLease lease = loaders.lease(first)) {
      assertThat(lease.loader()).isSameAs(loader);
      assertThat(loaderOf(upload(JobJars.of(JarsTest.quartz("Two"))))).isNotSameAs(loader);
      sweep();
      assertThat(loaderOf(first)).isSameAs(loader);
    }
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
    await()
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
  void aDatabaseThatDoesNotAnswerShowsAsUnavailable() throws Throwable {
    try (TestDatabase test = TestDatabase.mysql();
        Database mysql = test.open();
        Handle blocker = test.jdbi().open()) {
      Jars shared = new Jars(mysql, folder.resolve("shared"));
      JarVersionId id =
          shared.upload("default", "reports", new ByteArrayInputStream(JAR), "admin").id();
      try (JarLoaders node = new JarLoaders(shared)) {
        JarHandler handler = new JarHandler(node);
        RecordedAttempt attempt = new RecordedAttempt("{}");
        blocker.execute("LOCK TABLES jar_chunk WRITE");
        assertThatThrownBy(() -> handler.run(id, "One", attempt))
            .isInstanceOfSatisfying(
                Problem.class,
                problem -> assertThat(problem.kind()).isEqualTo(Problem.Kind.UNAVAILABLE));
        blocker.execute("UNLOCK TABLES");
        assertThat(handler.run(id, "One", attempt)).isNull();
      }
    }
  }

  @Test
  void interruptingAWaitingWorkerDoesNotHarmTheFetch() throws Exception {
    try (TestDatabase test = TestDatabase.mysql();
        Database mysql = test.open();
        Handle blocker = test.jdbi().open()) {
      Jars shared = new Jars(mysql, folder.resolve("shared"));
      JarVersionId id =
          shared.upload("default", "reports", new ByteArrayInputStream(JAR), "admin").id();
      try (JarLoaders node = new JarLoaders(shared)) {
        // A fetch that had already finished would leave nothing to interrupt.
        blocker.execute("LOCK TABLES jar_chunk WRITE");
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> node.lease(id)).isInstanceOf(InterruptedException.class);
        blocker.execute("UNLOCK TABLES");
        try (JarLease lease = node.lease(id)) {
          assertThat(lease.loader().loadClass("One").getName()).isEqualTo("One");
        }
      }
    }
  }

  private JarVersionId upload(byte[] jar) {
    return jars.upload("default", "reports", new ByteArrayInputStream(jar), "admin").id();
  }

  private ClassLoader loaderOf(JarVersionId id) throws InterruptedException {
    try (JarLease lease = loaders.lease(id)) {
      return lease.loader();
    }
  }

  private void sweep() {
    loaders.unloadIdle();
    loaders.unloadIdle();
  }
}
