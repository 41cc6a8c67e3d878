package dev.detent.secret;

import java.time.Instant;

/** All that anybody is shown of a secret. */
public record Secret(String name, Instant updatedAt, String updatedBy) {}
