/**
 * Attempts under way on this node, and the pool of workers that runs them. Its threads never talk
 * to the database. May touch {@code builtin}, {@code child} and what lies below them.
 */
@NullMarked
package dev.detent.execution;

import org.jspecify.annotations.NullMarked;
