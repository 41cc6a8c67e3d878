/**
 * Reads the days of an iCalendar file, with bounded work and no network. All of ical4j is here. May
 * touch {@code calendar} and {@code problem}.
 */
@NullMarked
package dev.detent.ical;

import org.jspecify.annotations.NullMarked;
