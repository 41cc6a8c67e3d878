package dev.detent.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.sql.Database;
import dev.detent.sql.Dialect;
import dev.detent.sql.Page;
import dev.detent.testing.JobJars;
import dev.detent.testing.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.input.NullInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Dialect.class)
class JarsTest {
  private static final byte[] ONE = JobJars.of(quartz("One"));
  private static final byte[] TWO = JobJars.of(quartz("Two"));

  @Parameter Dialect dialect;
  @TempDir Path folder;
  private TestDatabase test;
  private Database database;
  private Jars jars;

  static String quartz(String name) {
    return "public class %s implements org.quartz.Job { public void execute(org.quartz.JobExecutionContext c) {} }"
        .formatted(name);
  }

  @BeforeEach
  void open() {
    test = TestDatabase.create(dialect, folder);
    database = test.open();
    jars = new Jars(database, folder.resolve("jars"));
  }

  @AfterEach
  void close() {
    if (database != null) {
      database.close();
      test.close();
    }
  }

  @Test
  void theSameBytesActivateTheirOldVersion() {
    JarVersion first = upload("reports", ONE);
    JarVersion second = upload("reports", TWO);
    assertThat(second.id()).isEqualTo(new JarVersionId("default", "reports", 2));
    assertThat(jars.get("default", "reports", null)).isEqualTo(second);

    assertThat(upload("reports", ONE)).isEqualTo(first);
    assertThat(jars.get("default", "reports", null)).isEqualTo(first);
    assertThat(jars.get("default", "reports", 2)).isEqualTo(second);
    OptionalInt active = database.read(handle -> Jars.activeVersion(handle, "default", "reports"));
    assertThat(active).hasValue(1);
    assertThatThrownBy(() -> jars.get("default", "reports", 3))
        .hasMessageContaining("no version 3");
    assertThatThrownBy(() -> jars.get("other", "reports", null))
        .hasMessageContaining("no JAR named");
  }

  @Test
  void listsActiveVersionsByName() {
    Stream.of("c", "a", "b").forEach(name -> upload(name, ONE));
    JarVersion newer = upload("a", TWO);
    Page<JarVersion> page = jars.list("default", null, 2);
    assertThat(page.items()).containsExactly(newer, jars.get("default", "b", 1));
    assertThat(jars.list("default", page.next(), 2))
        .isEqualTo(new Page<>(List.of(jars.get("default", "c", 1)), null));
    assertThat(jars.list("other", null, 2).items()).isEmpty();
  }

  @Test
  void freesTheBytesThatNoVersionHasNamedForAWhile() {
    JarVersion kept = upload("reports", ONE);
    upload("copy", ONE);
    upload("copy", TWO);
    database.write(
        handle -> {
          new JarChanges(handle, "default", "copy", 0, "admin").deleteAll();
          return true;
        });
    Supplier<List<String>> stored =
        () ->
            database.read(
                handle -> handle.select("SELECT sha256 FROM jar_chunk").mapTo(String.class).list());

    jars.deleteUnused();
    assertThat(stored.get()).hasSize(2);
    database.write(handle -> handle.execute("UPDATE jar_chunk SET stored_at = 0"));
    jars.deleteUnused();
    assertThat(stored.get()).containsExactly(kept.sha256());
  }

  @Test
  void anotherNodeFetchesItAndReplacesADamagedCopy() throws IOException {
    byte[] jar = padded(1);
    JarVersion version = upload("reports", jar);
    Jars other = new Jars(database, folder.resolve("other"));
    Path copy = other.fetch(version);
    assertThat(Files.readAllBytes(copy)).isEqualTo(jar);

    Files.write(copy, new byte[jar.length]);
    assertThat(Files.readAllBytes(other.fetch(version))).isEqualTo(jar);
  }

  @Test
  void uploadingAgainMendsADamagedCopyInTheDatabase() throws IOException {
    byte[] jar = padded(1);
    JarVersion version = upload("reports", jar);
    database.write(
        handle ->
            handle.execute("UPDATE jar_chunk SET content = ? WHERE sequence = 1", new byte[9]));
    assertThatThrownBy(() -> jars.fetch(version)).hasMessageContaining("is damaged");
    assertThat(folder.resolve("jars")).isEmptyDirectory();

    upload("reports", jar);
    assertThat(Files.readAllBytes(jars.fetch(version))).isEqualTo(jar);
  }

  @Test
  void aRefusedUploadLeavesNothing() {
    InputStream broken =
        new InputStream() {
          @Override
          public int read(byte[] buffer, int offset, int length) throws IOException {
            return read();
          }

          @Override
          public int read() throws IOException {
            throw new IOException("Early EOF");
          }
        };
    InputStream body = new SequenceInputStream(new ByteArrayInputStream(ONE, 0, 100), broken);
    assertThatThrownBy(() -> Archives.upload(database, jars, "reports", body))
        .hasMessage("The upload broke off after 100 bytes: Early EOF");
    assertThatThrownBy(() -> upload("reports", Arrays.copyOf(ONE, 100)))
        .hasMessageContaining("cut off");

    InputStream endless = new NullInputStream(Long.MAX_VALUE);
    assertThatThrownBy(() -> Archives.upload(database, jars, "reports", endless))
        .hasMessageContaining("up to 512 MB");

    assertThat(folder.resolve("jars")).isEmptyDirectory();
    for (String table : List.of("jar", "jar_version", "jar_chunk")) {
      int rows =
          database.read(
              handle -> handle.select("SELECT COUNT(*) FROM " + table).mapTo(int.class).one());
      assertThat(rows).isZero();
    }
  }

  private JarVersion upload(String name, byte[] jar) {
    return Archives.upload(database, jars, name, new ByteArrayInputStream(jar));
  }

  /** Three chunks long. */
  private static byte[] padded(int seed) throws IOException {
    byte[] noise = new byte[2_500_000];
    new Random(seed).nextBytes(noise);
    return Archives.with(ONE, "noise", noise);
  }
}
