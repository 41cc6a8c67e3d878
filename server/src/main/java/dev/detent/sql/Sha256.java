package dev.detent.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * Hashes, in hexadecimal: they give a text a fixed length, hide a secret, and name a file's bytes.
 */
public final class Sha256 {
  private Sha256() {}

  public static String of(String text) {
    MessageDigest digest = newDigest();
    digest.update(text.getBytes(UTF_8));
    return finish(digest);
  }

  public static String of(Path file) throws IOException {
    MessageDigest digest = newDigest();
    try (InputStream content = new DigestInputStream(Files.newInputStream(file), digest)) {
      content.transferTo(OutputStream.nullOutputStream());
    }
    return finish(digest);
  }

  /** For bytes that come in pieces. */
  public static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  public static String finish(MessageDigest digest) {
    return HexFormat.of().formatHex(digest.digest());
  }

  /** The first 63 bits. */
  public static long number(String text) {
    return Long.parseUnsignedLong(of(text).substring(0, 16), 16) >>> 1;
  }
}
