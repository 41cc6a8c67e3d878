package dev.detent.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import org.bouncycastle.jcajce.provider.digest.SHA256;

/** Gives a text a fixed length, and keeps a secret out of the database. */
public final class Sha256 {
  private Sha256() {}

  public static String of(String text) {
    return HexFormat.of().formatHex(new SHA256.Digest().digest(text.getBytes(UTF_8)));
  }
}
