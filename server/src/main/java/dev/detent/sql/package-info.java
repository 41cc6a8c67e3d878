/**
 * Connections, transactions, migrations and set-based statements, on MySQL and H2. May touch {@code
 * problem} and {@code loop}.
 */
@NullMarked
package dev.detent.sql;

import org.jspecify.annotations.NullMarked;
