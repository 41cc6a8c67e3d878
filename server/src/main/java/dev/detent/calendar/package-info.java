/**
 * Calendars: which days are working days, which times are quiet, and the table that keeps them.
 * Never reads the clock. May touch {@code sql}, {@code json} and {@code problem}.
 */
@NullMarked
package dev.detent.calendar;

import org.jspecify.annotations.NullMarked;
