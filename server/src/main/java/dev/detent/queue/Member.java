package dev.detent.queue;

import dev.detent.run.RunIds;

/** This process as the cluster knows it. After it was declared dead, it joins as a new one. */
public record Member(long nodeId, RunIds runIds) {}
