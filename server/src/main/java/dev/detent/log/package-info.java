/**
 * Runs' logs: buffered while an attempt writes, stored outside the cluster's lock, and read in
 * pieces. May touch {@code run} and what lies below it.
 */
@NullMarked
package dev.detent.log;

import org.jspecify.annotations.NullMarked;
