/**
 * The retry and compensation sweepers. One node runs them, and they read no history. May touch
 * {@code control} and what lies below it.
 */
@NullMarked
package dev.detent.sweep;

import org.jspecify.annotations.NullMarked;
