package dev.detent.jar;

import java.time.Instant;
import java.util.List;

/** What is known of one uploaded version of a JAR. */
public record JarVersion(
    JarVersionId id,
    String sha256,
    long size,
    List<JobClass> classes,
    Instant uploadedAt,
    String uploadedBy) {}
