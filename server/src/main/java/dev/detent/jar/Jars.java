package dev.detent.jar;

import static java.util.Objects.requireNonNullElse;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import dev.detent.sql.Bulk;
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

/** The cluster's JARs and their versions. {@link JarChanges} changes them. */
public final class Jars {
  private static final String ACTIVE_VERSIONS =
      """
      SELECT v.* FROM jar j JOIN jar_version v
        ON v.namespace = j.namespace AND v.name = j.name AND v.version = j.active_version
      WHERE j.namespace = ?
      """;

  /** Makes a version of an upload, or refuses it. */
  @FunctionalInterface
  public interface Acceptance<T> {
    T accept(Upload upload) throws IOException;
  }

  private final Database database;
  private final JarChunks chunks;
  private final JarCache cache;

  public Jars(Database database, Path cacheFolder) {
    this.database = database;
    this.chunks = new JarChunks(database);
    this.cache = new JarCache(cacheFolder, chunks);
  }

  /** Takes the body onto this node's disk and inspects it. It is gone from there afterwards. */
  public <T> T receive(InputStream body, Acceptance<T> acceptance) {
    try (IncomingJar incoming = cache.newIncoming()) {
      incoming.receive(body);
      return acceptance.accept(new Upload(incoming, chunks));
    } catch (IOException e) {
      throw cache.cannotKeep(e);
    }
  }

  /** Without a version, the active one. */
  public JarVersion get(String namespace, String name, @Nullable Integer version) {
    return database.read(handle -> get(handle, namespace, name, version));
  }

  /** Without a version, the active one. */
  public static JarVersion get(
      Handle handle, String namespace, String name, @Nullable Integer version) {
    return find(handle, namespace, name, version)
        .orElseThrow(() -> notFound(namespace, name, version));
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

  /** Newest first. */
  public Page<JarVersion> versions(String namespace, String name, long before, int limit) {
    String query =
        """
        SELECT * FROM jar_version WHERE namespace = ? AND name = ? AND version < ?
        ORDER BY version DESC LIMIT ?
        """;
    List<JarVersion> rows =
        database.read(
            handle ->
                handle.select(query, namespace, name, before, limit + 1).map(Jars::read).list());
    return Page.of(rows, limit, jar -> Integer.toString(jar.id().version()));
  }

  /** Newest first. A JAR that was deleted still has its history. */
  public Page<JarChange> history(String namespace, String name, long before, int limit) {
    String query =
        "SELECT * FROM jar_change WHERE namespace = ? AND name = ? AND id < ? ORDER BY id DESC LIMIT ?";
    List<JarChange> rows =
        database.read(
            handle ->
                Bulk.select(handle, query, JarChange::read, namespace, name, before, limit + 1));
    if (rows.isEmpty()) {
      throw notFound(namespace, name, null);
    }
    return Page.of(rows, limit, change -> Long.toString(change.id()));
  }

  public static OptionalInt activeVersion(Handle handle, String namespace, String name) {
    return handle
        .select("SELECT active_version FROM jar WHERE namespace = ? AND name = ?", namespace, name)
        .mapTo(int.class)
        .findOne()
        .map(OptionalInt::of)
        .orElseGet(OptionalInt::empty);
  }

  /** This node's copy, with its hash checked. */
  public Path fetch(JarVersion version) {
    return cache.fetch(version);
  }

  List<Path> classPath(JarVersion version) {
    return cache.classPath(version);
  }

  boolean exists(JarVersionId id) {
    return database
        .read(handle -> find(handle, id.namespace(), id.name(), id.version()))
        .isPresent();
  }

  /** Frees this node's disk and the database of bytes that nothing has needed for a while. */
  void deleteUnused() {
    cache.deleteUnused();
    chunks.deleteUnnamed();
  }

  static JarVersion read(ResultSet row, StatementContext context) throws SQLException {
    return new JarVersion(
        new JarVersionId(row.getString("namespace"), row.getString("name"), row.getInt("version")),
        row.getString("sha256"),
        row.getLong("size"),
        JarContents.parse(row.getString("contents")),
        Instant.ofEpochMilli(row.getLong("uploaded_at")),
        row.getString("uploaded_by"));
  }

  private static Problem notFound(String namespace, String name, @Nullable Integer version) {
    return Problem.notFound(
        "There is no %sJAR named %s in the namespace %s"
            .formatted(
                version == null ? "" : "version " + version + " of a ",
                Wording.quote(name),
                Wording.quote(namespace)));
  }
}
