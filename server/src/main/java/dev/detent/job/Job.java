package dev.detent.job;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A stored job. A job that is deleted and made again has another id. */
public record Job(long id, boolean paused, Revision revision) {

  /**
   * What a save wrote.
   *
   * @param definition null if this node cannot read it, with the reason in {@code fault}
   */
  public record Revision(
      int number,
      JobName name,
      Instant savedAt,
      @Nullable JobDefinition definition,
      @Nullable String fault) {}

  public JobName name() {
    return revision.name;
  }

  public boolean isReadable() {
    return revision.definition != null;
  }

  public JobDefinition definition() {
    if (revision.definition == null) {
      throw Problem.conflict(
          "The stored definition of %s cannot be read; save the job again. %s"
              .formatted(Wording.quote(name().name()), revision.fault));
    }
    return revision.definition;
  }

  public String etag() {
    return "\"" + id + "." + revision.number + "\"";
  }
}
