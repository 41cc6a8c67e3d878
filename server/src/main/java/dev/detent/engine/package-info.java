/**
 * All of Quartz's scheduler: the job store, its visit to the lock, and every write that changes
 * what is due. May touch {@code execution} and what lies below it.
 */
@NullMarked
package dev.detent.engine;

import org.jspecify.annotations.NullMarked;
