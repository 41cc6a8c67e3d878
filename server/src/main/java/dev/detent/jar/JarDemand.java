package dev.detent.jar;

import java.util.Set;

/**
 * Which versions the cluster's jobs call for.
 *
 * @param used those that some job's next run would use
 * @param dueSoon those of them that a trigger is about to need
 */
public record JarDemand(Set<JarVersionId> used, Set<JarVersionId> dueSoon) {}
