/**
 * Runs one attempt's code on the calling thread, and sends what it prints and logs to the run's
 * log. May touch {@code jar} and what lies below it.
 */
@NullMarked
package dev.detent.handler;

import org.jspecify.annotations.NullMarked;
