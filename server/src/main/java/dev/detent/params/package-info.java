/**
 * What a job's params record takes: its JSON Schema, the check against it, and single values read
 * exactly. May touch {@code json} and {@code problem}.
 */
@NullMarked
package dev.detent.params;

import org.jspecify.annotations.NullMarked;
