package dev.detent.handler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.detent.handler.JobBench.Uploaded;
import dev.detent.jar.Archives;
import dev.detent.testing.JobJars;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;

class JarIsolationTest {
  @AutoClose private static final JobBench bench = new JobBench();

  @Test
  void seesNoneOfTheServersLibraries() throws Throwable {
    Uploaded load = bench.quartz("", "Class.forName(data.getString(\"name\"));");
    for (String name :
        List.of(
            "com.fasterxml.jackson.databind.ObjectMapper",
            "org.h2.Driver",
            "ch.qos.logback.classic.Logger",
            "dev.detent.sql.Database",
            "org.quartz.impl.SchedulerRepository",
            "org.quartz.utils.DBConnectionManager")) {
      assertThatThrownBy(() -> load.run("{'name': '" + name + "'}"))
          .hasCauseInstanceOf(ClassNotFoundException.class);
    }
    Uploaded look =
        bench.quartz(
            "",
            """
            context.setResult(List.of(getClass().getResource("/logback.xml") != null,
                ServiceLoader.load(java.sql.Driver.class).stream().count(), java.sql.DriverManager.drivers().count()));
            """);
    assertThat(look.run("{}")).hasToString("[false,0,0]");
  }

  @Test
  void seesAllOfTheJdk() throws Throwable {
    Uploaded job =
        bench.quartz(
            "",
            """
            java.util.random.RandomGenerator.getDefault().nextInt();
            context.setResult(java.net.http.HttpRequest.newBuilder() != null && javax.tools.ToolProvider.getSystemJavaCompiler() != null);
            """);
    assertThat(job.run("{}").asBoolean()).isTrue();
  }

  @Test
  void refusesAClassFromElsewhere() {
    byte[] jar = JobJars.of(JobBench.quartzSource("", ""));
    assertThatThrownBy(() -> bench.upload(jar, "com.example.Hello").run("{}"))
        .hasMessageContaining("has no job class \"com.example.Hello\". Did you mean \"Sample\"?");
  }

  @Test
  void keepsStaticStateAndLendsItsLoader() throws Throwable {
    byte[] jar =
        JobJars.of(
            JobBench.quartzSource(
                "static int runs;",
                "context.setResult(List.of(++runs, Thread.currentThread().getContextClassLoader() == getClass().getClassLoader()));"));
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    Uploaded job = bench.upload(jar, "Sample");
    assertThat(job.run("{}")).hasToString("[1,true]");
    assertThat(job.run("{}")).hasToString("[2,true]");
    assertThat(bench.upload(jar, "Sample").run("{}")).hasToString("[1,true]");
    assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(before);
  }

  @Test
  void runsWithItsOwnLibraries() throws Throwable {
    String body =
        """
        org.slf4j.LoggerFactory.getLogger("bundled").info("logged");
        try (var connection = java.sql.DriverManager.getConnection("jdbc:h2:mem:")) {
          var mapper = new com.fasterxml.jackson.databind.ObjectMapper();
          context.setResult(mapper.createObjectNode()
              .put("ownDriver", connection.getClass().getClassLoader() == getClass().getClassLoader())
              .put("ownJackson", mapper.getClass().getClassLoader() == getClass().getClassLoader())
              .toString());
        }
        """;
    byte[] jar =
        Archives.shade(
            JobJars.of(JobBench.quartzSource("", body)),
            org.h2.Driver.class,
            org.quartz.Job.class,
            Logger.class,
            ch.qos.logback.classic.Logger.class,
            ch.qos.logback.core.Appender.class,
            ObjectMapper.class,
            com.fasterxml.jackson.core.JsonParser.class,
            com.fasterxml.jackson.annotation.Nulls.class);
    RecordedAttempt attempt = new RecordedAttempt("{}");
    assertThat(bench.upload(jar, "Sample").run(attempt).asText())
        .isEqualTo("{\"ownDriver\":true,\"ownJackson\":true}");
    assertThat(attempt.text()).endsWith("INFO  bundled: logged\n");
  }

  @Test
  void aSpringBootJarHasItsLibrariesBehindItsClasses() throws Throwable {
    Map<String, byte[]> compiled =
        Archives.entries(
            JobJars.of(
                "public abstract class Base implements org.quartz.Job {}",
                """
                public class Sample extends Base {
                  public void execute(org.quartz.JobExecutionContext context) {
                    context.setResult(getClass().getClassLoader().resources("origin").map(url -> {
                      try (var content = url.openStream()) { return new String(content.readAllBytes()); }
                      catch (java.io.IOException e) { throw new Error(e); }
                    }).toList());
                  }
                }
                """));
    byte[] jar =
        Archives.boot(
            Archives.pack(
                Map.of(
                    "Sample.class",
                    compiled.get("Sample.class"),
                    "origin",
                    "application".getBytes(UTF_8))),
            Archives.pack(
                Map.of(
                    "Base.class", compiled.get("Base.class"), "origin", "first".getBytes(UTF_8))),
            Archives.pack(Map.of("origin", "second".getBytes(UTF_8))));

    assertThat(bench.upload(jar, "Sample").run("{}"))
        .hasToString("[\"application\",\"first\",\"second\"]");
  }
}
