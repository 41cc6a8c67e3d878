package dev.detent.cluster;

import java.util.List;

/** A node that takes work, with what placement needs to know of it. */
public record UpNode(long id, String name, List<String> tags, int weight, int workers) {}
