package dev.detent.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.problem.Problem;
import dev.detent.sql.Sha256;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** AES-256-GCM under {@code DETENT_SECRET_KEY}. */
public final class SecretCipher {
  private static final int SHORTEST_KEY = 16;
  private static final int KEY_BYTES = 32;
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BYTES = 16;
  private static final int KEY_ID_LENGTH = 16;

  /** The setting may be a phrase that somebody thought of, so guessing it must be slow. */
  private static final int STRETCHING_ROUNDS = 600_000;

  private static final byte[] SALT = "dev.detent.secret".getBytes(UTF_8);
  private static final SecureRandom RANDOM = new SecureRandom();

  private final String setting;
  private @Nullable SecretKeySpec key;

  public SecretCipher(String setting) {
    this.setting = setting.strip();
    if (this.setting.length() < SHORTEST_KEY) {
      throw Problem.takes(
          "DETENT_SECRET_KEY", SHORTEST_KEY + " characters or more", this.setting.length());
    }
  }

  /** A value for the setting. */
  public static String randomKey() {
    return HexFormat.of().formatHex(randomBytes(KEY_BYTES));
  }

  /** Tells keys apart, and gives none away. */
  String keyId() {
    return Sha256.of(HexFormat.of().formatHex(key().getEncoded())).substring(0, KEY_ID_LENGTH);
  }

  /** What it gives decrypts only for the same owner, so it cannot be copied to another row. */
  byte[] encrypt(String owner, String value) {
    byte[] nonce = randomBytes(NONCE_BYTES);
    try {
      byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce, owner).doFinal(value.getBytes(UTF_8));
      return ByteBuffer.allocate(NONCE_BYTES + sealed.length).put(nonce).put(sealed).array();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Empty if the bytes are not what {@link #encrypt} gave. */
  Optional<String> decrypt(String owner, byte[] stored) {
    if (stored.length < NONCE_BYTES + TAG_BYTES) {
      return Optional.empty();
    }
    try {
      Cipher cipher = cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(stored, NONCE_BYTES), owner);
      return Optional.of(
          new String(cipher.doFinal(stored, NONCE_BYTES, stored.length - NONCE_BYTES), UTF_8));
    } catch (AEADBadTagException e) {
      return Optional.empty();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private Cipher cipher(int mode, byte[] nonce, String owner) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, key(), new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
    cipher.updateAAD(owner.getBytes(UTF_8));
    return cipher;
  }

  /** Made at first use, so a node with no secrets does not spend its start on it. */
  private synchronized SecretKeySpec key() {
    if (key == null) {
      PBEKeySpec stretching =
          new PBEKeySpec(setting.toCharArray(), SALT, STRETCHING_ROUNDS, KEY_BYTES * Byte.SIZE);
      try {
        SecretKeyFactory factory = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256");
        key = new SecretKeySpec(factory.generateSecret(stretching).getEncoded(), "AES");
      } catch (GeneralSecurityException e) {
        throw new IllegalStateException(e);
      }
    }
    return key;
  }

  private static byte[] randomBytes(int count) {
    byte[] bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return bytes;
  }
}
