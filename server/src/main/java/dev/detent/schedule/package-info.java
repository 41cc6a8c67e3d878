/**
 * When a trigger fires: cron in three dialects, fixed rates and single instants, in any time zone.
 * Never reads the clock. May touch {@code json} and {@code problem}.
 */
@NullMarked
package dev.detent.schedule;

import org.jspecify.annotations.NullMarked;
