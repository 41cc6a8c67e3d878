/**
 * Runs and their attempts: ids, states, what follows an attempt, logs, and reading history. May
 * touch {@code job}, {@code cluster} and what lies below them.
 */
@NullMarked
package dev.detent.run;

import org.jspecify.annotations.NullMarked;
