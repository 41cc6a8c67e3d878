package dev.detent.run;

import dev.detent.job.Priority;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A run as lists show it. */
public record RunSummary(
    String id,
    String job,
    RunState state,
    @Nullable Reason reason,
    @Nullable String trigger,
    Priority priority,
    Instant scheduledAt,
    @Nullable Instant startedAt,
    @Nullable Instant finishedAt,
    @Nullable Instant nextAttemptAt,
    @Nullable String node,
    @Nullable Integer jarVersion,
    boolean loggedErrors,
    long firings) {}
