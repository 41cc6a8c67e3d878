/**
 * Backfills: a run for each of the past times of a trigger, made and cancelled a batch at a time.
 * May touch {@code queue} and what is below it.
 */
@NullMarked
package dev.detent.backfill;

import org.jspecify.annotations.NullMarked;
