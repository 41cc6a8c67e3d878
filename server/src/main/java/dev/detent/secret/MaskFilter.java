package dev.detent.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Masks UTF-8 text that comes in pieces. It holds back an end that may be the start of a value, so
 * the output is the same wherever the pieces were cut. For one thread at a time.
 */
public final class MaskFilter {
  private static final byte[] STARS = "***".getBytes(UTF_8);
  private static final byte[] NOTHING = {};

  private final SecretMask mask;
  private byte[] held = NOTHING;

  /** How many of the held bytes lie in a value whose stars are written. Values can overlap. */
  private int hidden;

  public MaskFilter(SecretMask mask) {
    this.mask = mask;
  }

  /** False while there is nothing to mask, so that a caller can spare itself the copy. */
  public boolean isNeeded() {
    return !mask.isEmpty();
  }

  /** Takes the next piece, and gives what can be shown by now. */
  public byte[] next(byte[] bytes, int offset, int length) {
    return filter(afterHeld(bytes, offset, length), true);
  }

  /** Gives what was held back. */
  public byte[] finish() {
    return finish(NOTHING);
  }

  byte[] finish(byte[] last) {
    return filter(afterHeld(last, 0, last.length), false);
  }

  private byte[] afterHeld(byte[] bytes, int offset, int length) {
    return ByteBuffer.allocate(held.length + length).put(held).put(bytes, offset, length).array();
  }

  private byte[] filter(byte[] text, boolean moreToCome) {
    ByteArrayOutputStream shown = new ByteArrayOutputStream(text.length);
    int dealtWith = hidden;
    int position = 0;
    for (; position < text.length; position++) {
      int match = mask.matchAt(text, position, moreToCome);
      if (match == SecretMask.UNDECIDED) {
        break;
      }
      if (match > 0) {
        if (position >= dealtWith) {
          shown.write(text, dealtWith, position - dealtWith);
          shown.writeBytes(STARS);
        }
        dealtWith = Math.max(dealtWith, position + match);
      }
    }
    if (position > dealtWith) {
      shown.write(text, dealtWith, position - dealtWith);
    }
    hidden = Math.max(0, dealtWith - position);
    held = Arrays.copyOfRange(text, position, text.length);
    return shown.toByteArray();
  }
}
