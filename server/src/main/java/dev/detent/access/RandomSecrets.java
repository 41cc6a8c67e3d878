package dev.detent.access;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Values that nobody can guess. */
final class RandomSecrets {
  private static final SecureRandom RANDOM = new SecureRandom();

  private RandomSecrets() {}

  static byte[] bytes(int count) {
    byte[] bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  /** Letters and digits only, so that a double click selects all of it. */
  static String text(int byteCount) {
    return HexFormat.of().formatHex(bytes(byteCount));
  }
}
