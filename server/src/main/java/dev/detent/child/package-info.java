/**
 * {@code isolation: process}: both ends of an attempt that runs in a JVM of its own. May touch
 * {@code handler}, {@code process} and what lies below them.
 */
@NullMarked
package dev.detent.child;

import org.jspecify.annotations.NullMarked;
