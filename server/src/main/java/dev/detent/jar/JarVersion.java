package dev.detent.jar;

import java.time.Instant;

/** What is known of one uploaded version of a JAR. */
public record JarVersion(
    JarVersionId id,
    String sha256,
    long size,
    JarContents contents,
    Instant uploadedAt,
    String uploadedBy) {}
