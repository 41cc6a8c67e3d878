package dev.detent.jar;

/** Names one version of a JAR. Its bytes never change. */
public record JarVersionId(String namespace, String name, int version) {}
