package dev.detent.engine;

import dev.detent.run.RunIds;

/** This process as the cluster knows it. After it was declared dead, it joins as a new one. */
record Member(long nodeId, RunIds runIds) {}
