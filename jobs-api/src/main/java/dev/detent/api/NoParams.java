package dev.detent.api;

/** The params of a job that takes none. */
public record NoParams() {}
