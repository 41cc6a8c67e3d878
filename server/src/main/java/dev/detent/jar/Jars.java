package dev.detent.jar;

import static java.util.Objects.requireNonNullElse;

import dev.detent.json.Json;
import dev.detent.json.Words;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import dev.detent.sql.Database;
import dev.detent.sql.Page;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** The cluster's JARs and their versions. */
public final class Jars {
  private static final String ACTIVE_VERSIONS =
      """
      SELECT v.* FROM jar j JOIN jar_version v
        ON v.namespace = j.namespace AND v.name = j.name AND v.version = j.active_version
      WHERE j.namespace = ?
      """;

  private final Database database;
  private final JarChunks chunks;
  private final JarCache cache;

  public Jars(Database database, Path cacheFolder) {
    this.database = database;
    this.chunks = new JarChunks(database);
    this.cache = new JarCache(cacheFolder, chunks);
  }

  /** Makes these bytes the active version, which is a new one unless they were uploaded before. */
  public JarVersion upload(String namespace, String name, InputStream body, String uploadedBy) {
    try (IncomingJar incoming = cache.newIncoming()) {
      incoming.receive(body);
      List<JobClass> classes = JarInspection.jobClasses(incoming.file());
      String sha256 = incoming.sha256();
      chunks.store(sha256, incoming.file());
      return database.write(
          handle -> {
            int unused = lockAndFindNextVersion(handle, namespace, name);
            Optional<JarVersion> known = versionWith(handle, namespace, name, sha256);
            if (known.isPresent()) {
              return activate(handle, known.get());
            }
            JarVersionId id = new JarVersionId(namespace, name, unused);
            Instant now = Instant.ofEpochMilli(database.now(handle));
            JarVersion added =
                new JarVersion(id, sha256, incoming.size(), classes, now, uploadedBy);
            insert(handle, added);
            return activate(handle, added);
          });
    } catch (IOException e) {
      throw Problem.unavailable("This node cannot keep the JAR on its disk: " + e, e);
    }
  }

  /** Without a version, the active one. */
  public JarVersion get(String namespace, String name, @Nullable Integer version) {
    return database
        .read(handle -> find(handle, namespace, name, version))
        .orElseThrow(
            () ->
                Problem.notFound(
                    "There is no %sJAR named %s in the namespace %s"
                        .formatted(
                            version == null ? "" : "version " + version + " of a ",
                            Wording.quote(name),
                            Wording.quote(namespace))));
  }

  /** Without a version, the active one. */
  public static Optional<JarVersion> find(
      Handle handle, String namespace, String name, @Nullable Integer version) {
    String numbered = "SELECT * FROM jar_version WHERE namespace = ? AND name = ? AND version = ?";
    return (version == null
            ? handle.select(ACTIVE_VERSIONS + "AND j.name = ?", namespace, name)
            : handle.select(numbered, namespace, name, version))
        .map(Jars::read)
        .findOne();
  }

  /** The active versions, by name. */
  public Page<JarVersion> list(String namespace, @Nullable String cursor, int limit) {
    String query = ACTIVE_VERSIONS + "AND j.name > ? ORDER BY j.name LIMIT ?";
    String after = requireNonNullElse(cursor, "");
    List<JarVersion> rows =
        database.read(
            handle -> handle.select(query, namespace, after, limit + 1).map(Jars::read).list());
    return Page.of(rows, limit, jar -> jar.id().name());
  }

  public static OptionalInt activeVersion(Handle handle, String namespace, String name) {
    return handle
        .select("SELECT active_version FROM jar WHERE namespace = ? AND name = ?", namespace, name)
        .mapTo(int.class)
        .findOne()
        .map(OptionalInt::of)
        .orElseGet(OptionalInt::empty);
  }

  boolean isActive(JarVersionId id) {
    return database
        .read(handle -> activeVersion(handle, id.namespace(), id.name()))
        .equals(OptionalInt.of(id.version()));
  }

  /** This node's copy, with its hash checked. */
  Path fetch(JarVersion version) {
    return cache.fetch(version);
  }

  private static int lockAndFindNextVersion(Handle handle, String namespace, String name) {
    handle.execute(
        """
        INSERT INTO jar (namespace, name, active_version) VALUES (?, ?, 0)
        ON DUPLICATE KEY UPDATE active_version = 0
        """,
        namespace,
        name);
    return handle
        .select(
            "SELECT COALESCE(MAX(version), 0) + 1 FROM jar_version WHERE namespace = ? AND name = ?",
            namespace,
            name)
        .mapTo(int.class)
        .one();
  }

  private static Optional<JarVersion> versionWith(
      Handle handle, String namespace, String name, String sha256) {
    return handle
        .select(
            "SELECT * FROM jar_version WHERE namespace = ? AND name = ? AND sha256 = ?",
            namespace,
            name,
            sha256)
        .map(Jars::read)
        .findOne();
  }

  private static void insert(Handle handle, JarVersion jar) {
    handle.execute(
        """
        INSERT INTO jar_version
          (namespace, name, version, sha256, size, classes, uploaded_at, uploaded_by)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)
        """,
        jar.id().namespace(),
        jar.id().name(),
        jar.id().version(),
        jar.sha256(),
        jar.size(),
        Json.text(jar.classes()),
        jar.uploadedAt().toEpochMilli(),
        jar.uploadedBy());
  }

  private static JarVersion activate(Handle handle, JarVersion jar) {
    JarVersionId id = jar.id();
    handle.execute(
        "UPDATE jar SET active_version = ? WHERE namespace = ? AND name = ?",
        id.version(),
        id.namespace(),
        id.name());
    return jar;
  }

  private static JarVersion read(ResultSet row, StatementContext context) throws SQLException {
    List<JobClass> classes =
        Json.parse(row.getString("classes"))
            .valueStream()
            .map(
                job ->
                    new JobClass(
                        job.get("name").asText(),
                        Words.parse("kind", job.get("kind").asText(), JobClass.Kind.class),
                        job.get("splits").asBoolean(),
                        job.get("reduces").asBoolean()))
            .toList();
    return new JarVersion(
        new JarVersionId(row.getString("namespace"), row.getString("name"), row.getInt("version")),
        row.getString("sha256"),
        row.getLong("size"),
        classes,
        Instant.ofEpochMilli(row.getLong("uploaded_at")),
        row.getString("uploaded_by"));
  }
}
