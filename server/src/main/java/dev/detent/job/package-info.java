/**
 * Job definitions, their validation, and the tables of jobs and their schedules. May touch {@code
 * schedule}, {@code jar} and what lies below them.
 */
@NullMarked
package dev.detent.job;

import org.jspecify.annotations.NullMarked;
