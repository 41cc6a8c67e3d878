package dev.detent.jar;

import dev.detent.problem.Wording;

/** Names one version of a JAR. Its bytes never change, and a deleted number is not given again. */
public record JarVersionId(String namespace, String name, int version) {
  /** For the middle of a sentence. */
  public String inWords() {
    return "version " + version + " of the JAR " + Wording.quote(name);
  }
}
