/**
 * Runs with children: where a parent stands and what it does next, its shards' items and results,
 * and the node that each shard goes to. May touch {@code run} and what lies below it.
 */
@NullMarked
package dev.detent.shard;

import org.jspecify.annotations.NullMarked;
