package dev.detent.child;

import dev.detent.job.FailureHandling;
import java.util.List;
import java.util.Map;

/**
 * What a child JVM is to run.
 *
 * @param contents the JAR's, as stored
 * @param properties the node's {@code -D} options. They come this way to stay off the command line,
 *     and so that none of them makes the child open a port.
 */
record Launch(
    String contents,
    List<String> classPath,
    String className,
    FailureHandling failures,
    Map<String, String> properties) {}
