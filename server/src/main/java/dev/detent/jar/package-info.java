/**
 * Uploaded JARs: checking and storing them, fetching them onto a node, and their class loaders. May
 * touch {@code sql}, {@code json}, {@code problem} and {@code loop}.
 */
@NullMarked
package dev.detent.jar;

import org.jspecify.annotations.NullMarked;
