/**
 * Who may use the server: accounts, their passwords and sessions, and the admin token. May touch
 * {@code sql} and what lies below it.
 */
@NullMarked
package dev.detent.access;

import org.jspecify.annotations.NullMarked;
