package dev.detent.schedule;

import java.time.Instant;

/** Consecutive firings of one trigger: how many there are, and when the last one is. */
public record Stretch(long count, Instant last) {}
