/**
 * The program: its settings, the wiring of a node by constructors, and its start and stop. May
 * touch every other package.
 */
@NullMarked
package dev.detent.app;

import org.jspecify.annotations.NullMarked;
