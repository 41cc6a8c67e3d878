package dev.detent.job;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.time.Instant;
import java.util.Optional;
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
      @Nullable String fault,
      long slot) {

    public Revision(
        int number,
        JobName name,
        Instant savedAt,
        @Nullable JobDefinition definition,
        @Nullable String fault) {
      this(number, name, savedAt, definition, fault, name.fingerprint());
    }
  }

  /** What its runs count under, for {@code concurrency}. */
  public long slot() {
    return revision.slot;
  }

  public JobName name() {
    return revision.name;
  }

  public boolean isReadable() {
    return revision.definition != null;
  }

  public JobDefinition definition() {
    if (revision.definition == null) {
      throw Problem.conflict(fault());
    }
    return revision.definition;
  }

  /** For a job that is not readable. */
  public String fault() {
    return "The stored definition of %s cannot be read (%s). Save the job again."
        .formatted(Wording.quote(name().name()), revision.fault);
  }

  public Optional<TriggerDefinition> trigger(String name) {
    return Optional.ofNullable(revision.definition).flatMap(definition -> definition.trigger(name));
  }

  public Optional<FailureHandling> failures() {
    return Optional.ofNullable(revision.definition).map(JobDefinition::failures);
  }

  public Optional<BreakerPolicy> breakerPolicy() {
    return failures().flatMap(FailureHandling::breaker);
  }

  public boolean limitsConcurrency() {
    return revision.definition != null && revision.definition.concurrency() != null;
  }

  public String etag() {
    return "\"" + id + "." + revision.number + "\"";
  }
}
