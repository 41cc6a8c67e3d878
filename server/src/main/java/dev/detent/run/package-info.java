/**
 * Runs and their attempts: ids, states, what may start, and what follows an attempt. May touch
 * {@code job}, {@code cluster} and what lies below them.
 */
@NullMarked
package dev.detent.run;

import org.jspecify.annotations.NullMarked;
