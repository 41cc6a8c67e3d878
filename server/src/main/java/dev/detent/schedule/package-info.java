/**
 * When a trigger fires: cron in three dialects, rates, delays and single instants, in any time
 * zone. Never reads the clock. May touch {@code calendar}, {@code json} and {@code problem}.
 */
@NullMarked
package dev.detent.schedule;

import org.jspecify.annotations.NullMarked;
