/**
 * Quartz's scheduler and its job store, and this node's life in the cluster: checking in, watching
 * its attempts, draining. May touch every package but {@code http} and {@code app}.
 */
@NullMarked
package dev.detent.engine;

import org.jspecify.annotations.NullMarked;
