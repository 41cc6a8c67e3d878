package dev.detent.access;

import dev.detent.sql.Database;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The table of people who can sign in. */
public final class Accounts {
  public static final String ADMIN = "admin";

  private final Database database;

  public Accounts(Database database) {
    this.database = database;
  }

  /**
   * Makes {@code admin}, on the cluster's first start only.
   *
   * @param keep is given a random password before the commit, so that none is ever set and lost
   * @return the random password, if this call made one
   */
  public Optional<String> createAdminOnce(@Nullable String chosenPassword, Consumer<String> keep) {
    if (passwordHash(ADMIN).isPresent()) {
      return Optional.empty();
    }
    String password = chosenPassword == null ? RandomSecrets.text(12) : chosenPassword;
    String hash = Passwords.hash(password);
    return database.write(
        handle -> {
          int made =
              handle.execute(
                  "INSERT IGNORE INTO account (username, password_hash) VALUES (?, ?)",
                  ADMIN,
                  hash);
          if (made == 0 || chosenPassword != null) {
            return Optional.empty();
          }
          keep.accept(password);
          return Optional.of(password);
        });
  }

  boolean accepts(String username, String password) {
    Optional<String> stored = passwordHash(username);
    if (stored.isEmpty()) {
      // Takes as long as a wrong password, so that the time does not tell which names exist.
      Passwords.hash(password);
      return false;
    }
    return Passwords.matches(password, stored.get());
  }

  private Optional<String> passwordHash(String username) {
    return database.read(
        handle ->
            handle
                .select("SELECT password_hash FROM account WHERE username = ?", username)
                .mapTo(String.class)
                .findOne());
  }
}
