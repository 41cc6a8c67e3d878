package dev.detent.job;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import dev.detent.sql.Sha256;

/** What identifies a job to its users. */
public record JobName(String namespace, String name) {
  /**
   * The name as a number. Unlike a job's id, it stays the same when the job is deleted and made
   * again.
   */
  long fingerprint() {
    return Long.parseUnsignedLong(Sha256.of(namespace + "/" + name).substring(0, 16), 16);
  }

  public Problem notFound() {
    return Problem.notFound(
        "There is no job " + Wording.quote(name) + " in the namespace " + Wording.quote(namespace));
  }
}
