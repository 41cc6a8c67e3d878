/**
 * The one type that carries a refusal to HTTP, the command line and the console. Touches nothing
 * else.
 */
@NullMarked
package dev.detent.problem;

import org.jspecify.annotations.NullMarked;
