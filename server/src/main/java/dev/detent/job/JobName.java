package dev.detent.job;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;

/** What identifies a job to its users. */
public record JobName(String namespace, String name) {
  public Problem notFound() {
    return Problem.notFound(
        "There is no job " + Wording.quote(name) + " in the namespace " + Wording.quote(namespace));
  }
}
