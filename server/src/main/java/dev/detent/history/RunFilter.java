package dev.detent.history;

import dev.detent.run.RunState;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which runs are meant. {@code from} is inclusive and {@code to} exclusive, on the scheduled time.
 *
 * @param parentId 0 for top-level runs
 */
public record RunFilter(
    String namespace,
    long parentId,
    @Nullable String job,
    @Nullable RunState state,
    @Nullable String node,
    @Nullable Instant from,
    @Nullable Instant to) {}
