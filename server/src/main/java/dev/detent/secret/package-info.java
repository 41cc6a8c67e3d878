/**
 * Secrets: stored encrypted, read for an attempt, and masked in all that the attempt leaves behind.
 * May touch {@code sql}, {@code json} and what lies below them.
 */
@NullMarked
package dev.detent.secret;

import org.jspecify.annotations.NullMarked;
