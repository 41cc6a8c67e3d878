/**
 * The firings of the coming hours, and the load that they put on each pool. It only reads. May
 * touch {@code job} and what is below it.
 */
@NullMarked
package dev.detent.forecast;

import org.jspecify.annotations.NullMarked;
