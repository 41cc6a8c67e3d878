/**
 * Uploaded JARs: checking and storing them, fetching them onto a node, and their class loaders. May
 * touch {@code params} and what lies below it.
 */
@NullMarked
package dev.detent.jar;

import org.jspecify.annotations.NullMarked;
