/**
 * What users ask of the queue: new runs, edits of jobs, cancels and retries. May touch {@code
 * queue} and what lies below it.
 */
@NullMarked
package dev.detent.control;

import org.jspecify.annotations.NullMarked;
