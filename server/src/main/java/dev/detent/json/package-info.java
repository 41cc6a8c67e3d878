/**
 * Reads what users write, strictly: JSON, its fields, names, durations and instants. May touch
 * {@code problem}.
 */
@NullMarked
package dev.detent.json;

import org.jspecify.annotations.NullMarked;
