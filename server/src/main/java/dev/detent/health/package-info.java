/**
 * What needs a person: the list of problems, and the record of the sweeper's repairs. May touch
 * {@code run} and what lies below it.
 */
@NullMarked
package dev.detent.health;

import org.jspecify.annotations.NullMarked;
