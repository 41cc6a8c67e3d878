/**
 * Programs that a node starts: their output, and their end together with all that they started. May
 * touch {@code loop}.
 */
@NullMarked
package dev.detent.process;

import org.jspecify.annotations.NullMarked;
