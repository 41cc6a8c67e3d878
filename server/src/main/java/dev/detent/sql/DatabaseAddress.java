package dev.detent.sql;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where the database is, and who to be there. */
public record DatabaseAddress(
    Dialect dialect, String url, @Nullable String user, @Nullable String password) {

  public static DatabaseAddress embedded(Path dataFolder) {
    String file = dataFolder.toAbsolutePath().resolve("detent").toString();
    if (file.contains(";")) {
      throw Problem.takes("DETENT_DATA_DIR", "a path without a semicolon", Wording.quote(file));
    }
    // Without retry:, one interrupted write closes the database.
    return new DatabaseAddress(Dialect.H2, "jdbc:h2:retry:" + file, "detent", "");
  }

  public static DatabaseAddress mysql(
      String url, @Nullable String user, @Nullable String password) {
    DatabaseAddress address = new DatabaseAddress(Dialect.MYSQL, url.strip(), user, password);
    if (address.url.matches("[^=]*@.*")) {
      // The driver quotes pieces of such a password in its errors.
      throw Problem.invalid(
          "DETENT_DB_URL",
          "cannot carry user:password@. Use DETENT_DB_USER and DETENT_DB_PASSWORD.");
    }
    if (!address.url.matches("jdbc:mysql:(\\w+:)?//[^/]+/[^/?]+(\\?.*)?")) {
      throw Problem.takes(
          "DETENT_DB_URL",
          "a URL such as jdbc:mysql://HOST:3306/DATABASE",
          Wording.quote(address.toString()));
    }
    return address;
  }

  /** The URL without the parts that can hold a password. */
  @Override
  public String toString() {
    return url.replaceAll("//.*@", "//").replaceAll("(?i)[?;].*|password.*", "");
  }
}
