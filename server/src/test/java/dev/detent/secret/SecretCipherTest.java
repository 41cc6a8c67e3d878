package dev.detent.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SecretCipherTest {
  private static final SecretCipher CIPHER = new SecretCipher("a key for the tests");

  @Test
  void decryptsOnlyWhatItEncryptedForThatOwner() {
    byte[] stored = CIPHER.encrypt("default/a", "Grüße 🔑");

    assertThat(CIPHER.decrypt("default/a", stored)).contains("Grüße 🔑");
    assertThat(CIPHER.decrypt("default/b", stored)).isEmpty();
    assertThat(CIPHER.encrypt("default/a", "Grüße 🔑")).isNotEqualTo(stored);
    for (int index = 0; index < stored.length; index++) {
      byte[] changed = stored.clone();
      changed[index] ^= 1;
      assertThat(CIPHER.decrypt("default/a", changed)).isEmpty();
      assertThat(CIPHER.decrypt("default/a", Arrays.copyOf(stored, index))).isEmpty();
    }
  }

  @Test
  void refusesAShortKeyWithoutQuotingIt() {
    assertThatThrownBy(() -> new SecretCipher(" short "))
        .hasMessage("DETENT_SECRET_KEY takes 16 characters or more, but got 5");
  }
}
