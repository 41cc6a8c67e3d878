package dev.detent.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.problem.Problem;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** The bearer token from {@code DETENT_ADMIN_TOKEN}. Without that setting, no token is accepted. */
public final class AdminToken {
  /** Who its bearer is, where a name is recorded. */
  public static final String USERNAME = "admin-token";

  private static final int SHORTEST = 24;

  private final byte @Nullable [] token;

  public AdminToken(@Nullable String setting) {
    String text = setting == null ? null : setting.strip();
    if (text != null && text.length() < SHORTEST) {
      throw Problem.takes("DETENT_ADMIN_TOKEN", SHORTEST + " characters or more", text.length());
    }
    this.token = text == null ? null : text.getBytes(UTF_8);
  }

  public boolean accepts(String presented) {
    return token != null && MessageDigest.isEqual(presented.getBytes(UTF_8), token);
  }
}
