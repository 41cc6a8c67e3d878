/**
 * All of Javalin: the API, the probes and the console's files. Thin: it parses, calls and renders.
 * May touch {@code engine} and what lies below it.
 */
@NullMarked
package dev.detent.http;

import org.jspecify.annotations.NullMarked;
