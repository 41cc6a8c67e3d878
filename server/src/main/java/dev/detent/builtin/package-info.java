/**
 * The handlers that need no JAR. Each runs on the calling worker, takes its settings from the job's
 * definition alone, and ends when interrupted. May touch {@code handler} and what lies below it.
 */
@NullMarked
package dev.detent.builtin;

import org.jspecify.annotations.NullMarked;
