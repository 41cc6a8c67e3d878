package dev.detent.jar;

import static dev.detent.jar.JobClass.Kind.JOBS_API;
import static dev.detent.jar.JobClass.Kind.QUARTZ;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.detent.json.Json;
import dev.detent.problem.Problem;
import dev.detent.testing.JobJars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JarInspectionTest {
  private static final byte[] JAR = JobJars.of(JarsTest.quartz("One"));

  @TempDir Path folder;

  @Test
  void findsPublicConcreteJobsWithoutRunningThem() throws IOException {
    byte[] jar =
        JobJars.of(
            """
            package acme;
            import dev.detent.api.*;
            import org.quartz.*;
            public class Jobs {
              public abstract static class Base implements InterruptableJob {
                static { System.setProperty("inspection.ran.code", "yes"); }
                public void execute(JobExecutionContext context) {}
                public void interrupt() {}
              }
              public static class Inherited extends Base {}
              static class Hidden extends Base {}
              public interface Marker extends StatefulJob {}
              public static class Marked implements Marker { public void execute(JobExecutionContext c) {} }
              public enum Colour { RED; static { System.setProperty("inspection.ran.code", "yes"); } }
              @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
              @interface Note { Colour value(); }
              @Note(Colour.RED) public record Params(@Note(Colour.RED) Colour colour) {
                static { System.setProperty("inspection.ran.code", "yes"); }
              }
              @Note(Colour.RED) public static class Modern implements dev.detent.api.Job<Params> {
                static { System.setProperty("inspection.ran.code", "yes"); }
                public void run(Params params, JobContext context) {}
              }
            }
            """);
    assertThat(inspect(jar))
        .extracting(JobClass::name, JobClass::kind)
        .containsExactly(
            tuple("acme.Jobs$Inherited", QUARTZ),
            tuple("acme.Jobs$Marked", QUARTZ),
            tuple("acme.Jobs$Modern", JOBS_API));
    assertThat(inspect(jar).get(2).paramsSchema().at("/properties/colour/enum"))
        .hasToString("[\"RED\"]");
    assertThat(System.getProperty("inspection.ran.code")).isNull();
  }

  @Test
  void quartzsAnnotationsAreInherited() throws IOException {
    byte[] jar =
        JobJars.of(
            """
            import org.quartz.*;
            public class Jobs {
              public static class Free implements Job { public void execute(JobExecutionContext c) {} }
              @DisallowConcurrentExecution abstract static class Alone extends Free {}
              @PersistJobDataAfterExecution interface Keeping {}
              public static class ByClass extends Alone {}
              public static class ByInterface extends Free implements Keeping {}
              public static class Stateful extends Free implements StatefulJob {}
            }
            """);
    assertThat(inspect(jar))
        .extracting(JobClass::name, JobClass::runsAlone, JobClass::keepsData)
        .containsExactly(
            tuple("Jobs$ByClass", true, false),
            tuple("Jobs$ByInterface", false, true),
            tuple("Jobs$Free", false, false),
            tuple("Jobs$Stateful", true, true));
  }

  @Test
  void passesOverTheJobsInsideABundledQuartz() throws Exception {
    assertThat(inspect(Archives.shade(JAR, org.quartz.Job.class)))
        .extracting(JobClass::name)
        .containsExactly("One");
  }

  @Test
  void readsASuggestedJob() throws IOException {
    String source =
        "@dev.detent.api.SuggestedJob(name = \"one\", cron = \"0 2 * * *\", zone = \"\", with = %s) "
            + JarsTest.quartz("One");
    assertThat(
            inspect(JobJars.of(source.formatted(Json.text("{\"timeout\": \"5m\"}"))))
                .get(0)
                .suggestedJob())
        .hasToString(
            "{\"name\":\"one\",\"triggers\":[{\"cron\":\"0 2 * * *\"}],\"timeout\":\"5m\"}");
    assertRefused(
        JobJars.of(source.formatted(Json.text("timeout: 5m"))),
        "@SuggestedJob.with of One takes a JSON object");
    assertRefused(
        JobJars.of(source.formatted(Json.text("{\"triggers\": []}"))),
        "not set already, but got \"triggers\"");
  }

  @Test
  void saysWhyItRefuses() throws IOException {
    byte[] one = Archives.entries(JAR).get("One.class");
    assertRefused(new byte[0], "not a JAR");
    assertRefused("name: nightly".getBytes(UTF_8), "not a JAR");
    assertRefused(Arrays.copyOf(JAR, JAR.length - 30), "cut off");
    assertRefused(JobJars.of("public class Plain {}"), "no job class");
    assertRefused(Archives.boot(JAR, Arrays.copyOf(JAR, 100)), "library-0.jar\" is damaged");
    String hooks = "public class %s implements dev.detent.api.Lifecycle { public void start() {} }";
    assertRefused(
        JobJars.of(JarsTest.quartz("One"), hooks.formatted("First"), hooks.formatted("Second")),
        "one class that implements dev.detent.api.Lifecycle, but this one has First, Second");
    assertRefused(Archives.with(JAR, "Two.class", new byte[20]), "\"Two.class\" is damaged");
    assertRefused(
        Archives.with(JAR, "One.class", Arrays.copyOf(one, 40)), "\"One.class\" is damaged");
    assertRefused(Archives.with(JAR, "Big.class", new byte[17 << 20]), "up to 16 MB");
  }

  @Test
  void refusesANewerJavaUnlessItIsAnAlternative() throws IOException {
    byte[] newer = Archives.entries(JAR).get("One.class");
    newer[7] = 44 + 70;
    assertRefused(Archives.with(JAR, "One.class", newer), "built for Java 70");
    assertThat(inspect(Archives.with(JAR, "META-INF/versions/70/One.class", newer))).hasSize(1);
    byte[] library = Archives.pack(Map.of("Newer.class", newer));
    assertThat(inspect(Archives.boot(JAR, library))).hasSize(1);
    assertRefused(Archives.boot(library, JAR), "built for Java 70");
  }

  @Test
  void refusesTooManyEntries() throws IOException {
    Map<String, byte[]> entries = Archives.entries(JAR);
    IntStream.range(0, JarInspection.MAX_ENTRIES)
        .forEach(index -> entries.put("e" + index, new byte[0]));
    assertRefused(Archives.pack(entries), "up to 250000 entries");
  }

  @Property(seed = "1", tries = 400)
  void aChangedByteIsRefusedOrHarmless(
      @ForAll @IntRange(max = 10_000) int position, @ForAll @IntRange(min = 1, max = 255) int flip)
      throws IOException {
    byte[] changed = JAR.clone();
    changed[position % changed.length] ^= (byte) flip;
    Path file = Files.write(Files.createTempFile("changed", ".jar"), changed);
    try {
      assertThat(JarInspection.inspect(file).classes())
          .containsExactly(new JobClass("One", QUARTZ, false, false, false, false, null, null));
    } catch (Problem refusal) {
      assertThat(refusal.kind()).isEqualTo(Problem.Kind.INVALID);
    } finally {
      Files.delete(file);
    }
  }

  private List<JobClass> inspect(byte[] jar) throws IOException {
    return JarInspection.inspect(Files.write(Files.createTempFile(folder, null, ".jar"), jar))
        .classes();
  }

  private void assertRefused(byte[] jar, String reason) {
    assertThatThrownBy(() -> inspect(jar)).isInstanceOf(Problem.class).hasMessageContaining(reason);
  }
}
