package dev.detent.child;

import dev.detent.job.FailureHandling;
import java.util.List;

/**
 * What a child JVM is to run.
 *
 * @param contents the JAR's, as stored
 */
record Launch(
    String contents, List<String> classPath, String className, FailureHandling failures) {}
