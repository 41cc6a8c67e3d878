/**
 * Background threads: one runner owns the timing and the errors of every recurring duty. May touch
 * {@code problem}.
 */
@NullMarked
package dev.detent.loop;

import org.jspecify.annotations.NullMarked;
