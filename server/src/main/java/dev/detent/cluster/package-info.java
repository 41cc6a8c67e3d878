/**
 * The nodes on one database, their check-ins and load, their pools, and the clock that they share.
 * May touch {@code sql}, {@code json} and what lies below them.
 */
@NullMarked
package dev.detent.cluster;

import org.jspecify.annotations.NullMarked;
