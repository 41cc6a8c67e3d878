/**
 * The nodes on one database, their check-ins, and the clock that they share. May touch {@code sql}
 * and what lies below it.
 */
@NullMarked
package dev.detent.cluster;

import org.jspecify.annotations.NullMarked;
