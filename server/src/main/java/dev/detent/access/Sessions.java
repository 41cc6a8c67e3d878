package dev.detent.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.detent.problem.Problem;
import dev.detent.sql.Database;
import dev.detent.sql.Sha256;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The console's sessions. They are in the database, as hashes, so they work and end on every node.
 */
public final class Sessions {
  public static final Duration LIFETIME = Duration.ofHours(12);

  private static final int TRIES_PER_MINUTE = 10;

  private final Database database;
  private final Accounts accounts;
  private final InstantSource clock;
  private final Cache<String, AtomicInteger> triesByAddress =
      Caffeine.newBuilder().expireAfterWrite(Duration.ofMinutes(1)).maximumSize(100_000).build();

  public Sessions(Database database, Accounts accounts, InstantSource clock) {
    this.database = database;
    this.accounts = accounts;
    this.clock = clock;
  }

  /** Returns the new session's secret. */
  public String signIn(String username, String password, String address) {
    AtomicInteger tries = triesByAddress.get(address, unused -> new AtomicInteger());
    if (tries.incrementAndGet() > TRIES_PER_MINUTE) {
      throw Problem.of(Problem.Kind.TOO_MANY, "Too many failed sign-ins. Try again in a minute.");
    }
    if (!accounts.accepts(username, password)) {
      throw Problem.of(Problem.Kind.UNAUTHENTICATED, "The username or the password is wrong");
    }
    tries.decrementAndGet();
    String secret = RandomSecrets.text(32);
    long now = clock.millis();
    database.write(
        handle -> {
          handle.execute("DELETE FROM console_session WHERE expires_at < ?", now);
          return handle.execute(
              "INSERT INTO console_session (secret_sha256, username, expires_at) VALUES (?, ?, ?)",
              Sha256.of(secret),
              username,
              now + LIFETIME.toMillis());
        });
    return secret;
  }

  public Optional<String> username(String secret) {
    return database.read(
        handle ->
            handle
                .select(
                    "SELECT username FROM console_session WHERE secret_sha256 = ? AND expires_at > ?",
                    Sha256.of(secret),
                    clock.millis())
                .mapTo(String.class)
                .findOne());
  }

  public void signOut(String secret) {
    database.write(
        handle ->
            handle.execute(
                "DELETE FROM console_session WHERE secret_sha256 = ?", Sha256.of(secret)));
  }
}
