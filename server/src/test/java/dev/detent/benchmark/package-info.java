/**
 * What scripts/benchmark runs: workloads that time Detent and its peers in turn on one MySQL. Every
 * node is a process of its own, and Detent is the packaged JAR.
 */
@NullMarked
package dev.detent.benchmark;

import org.jspecify.annotations.NullMarked;
