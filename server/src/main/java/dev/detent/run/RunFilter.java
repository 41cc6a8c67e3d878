package dev.detent.run;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which runs are meant. {@code from} is inclusive and {@code to} exclusive, on the scheduled time.
 */
public record RunFilter(
    String namespace,
    @Nullable String job,
    @Nullable RunState state,
    @Nullable String node,
    @Nullable Instant from,
    @Nullable Instant to) {}
