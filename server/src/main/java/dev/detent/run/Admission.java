package dev.detent.run;

import static java.util.Objects.requireNonNull;

import dev.detent.job.Breaker;
import dev.detent.job.BreakerPolicy;
import dev.detent.job.Breakers;
import dev.detent.job.Job;
import dev.detent.job.JobName;
import dev.detent.job.Jobs;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Whether jobs' runs may start now, and if not why not. The claim and the API both ask here, so a
 * queued run's reason is the real one. It serves one transaction, and reads each fact once.
 */
public final class Admission {
  /**
   * How many more runs of a job may start.
   *
   * @param obstacle why none may; null if there is room
   */
  public record Verdict(int room, @Nullable Reason obstacle) {
    private static final Verdict UNLIMITED = new Verdict(Integer.MAX_VALUE, null);

    public boolean isUnlimited() {
      return room == Integer.MAX_VALUE;
    }
  }

  private final Handle handle;
  private final Jobs jobs;
  private final long now;
  private final Map<Long, Optional<Job>> known = new HashMap<>();
  private final Map<JobName, Optional<Job>> byName = new HashMap<>();
  private final Map<Long, Breaker> breakers = new HashMap<>();
  private final Map<Long, Breaker> changedBreakers = new HashMap<>();
  private final Set<Long> endedRuns = new HashSet<>();
  private final Map<Long, Integer> startedBySlot = new HashMap<>();
  private @Nullable Map<Long, Integer> runningBySlot;

  public Admission(Handle handle, Jobs jobs, long now) {
    this.handle = handle;
    this.jobs = jobs;
    this.now = now;
  }

  /** Reads those jobs that it does not know yet, all at once. */
  public void load(Collection<Long> jobIds) {
    Set<Long> unknown = new HashSet<>(jobIds);
    unknown.removeIf(known::containsKey);
    if (!unknown.isEmpty()) {
      unknown.forEach(id -> known.put(id, Optional.empty()));
      remember(jobs.byIds(handle, unknown).values());
    }
  }

  /** Empty if it was deleted. */
  public Optional<Job> job(long id) {
    if (!known.containsKey(id)) {
      load(List.of(id));
    }
    return requireNonNull(known.get(id));
  }

  public Optional<Job> job(JobName name) {
    return byName.computeIfAbsent(
        name,
        unused -> {
          Optional<Job> job = jobs.find(handle, name);
          job.filter(found -> !known.containsKey(found.id()))
              .ifPresent(found -> remember(List.of(found)));
          return job;
        });
  }

  public Verdict verdict(Job job) {
    if (job.paused()) {
      return new Verdict(0, Reason.PAUSED);
    }
    if (!job.isReadable()) {
      return new Verdict(0, Reason.UNREADABLE_JOB);
    }
    Breaker breaker = breakers.get(job.id());
    boolean tripped = breaker != null && !breaker.isClosed();
    if (breaker != null && tripped && !breaker.wantsProbe(now)) {
      return new Verdict(0, Reason.BREAKER);
    }
    Integer concurrency = job.definition().concurrency();
    int room = concurrency == null ? Integer.MAX_VALUE : concurrency - underWay(job.slot());
    if (room <= 0) {
      return new Verdict(0, Reason.CONCURRENCY);
    }
    return tripped || concurrency != null
        ? new Verdict(tripped ? 1 : room, null)
        : Verdict.UNLIMITED;
  }

  /** The job that runs in this one's place while its breaker is open. */
  public Optional<Job> fallback(Job job) {
    return job.breakerPolicy()
        .map(BreakerPolicy::fallback)
        .flatMap(name -> job(new JobName(job.name().namespace(), name)))
        .filter(Job::isReadable);
  }

  /** Why a queued run has not started. It is never stored, so it cannot go stale. */
  public Reason whyQueued(long jobId, long dueAt, int attempts, boolean anyNodeUp) {
    Optional<Reason> obstacle = job(jobId).map(job -> verdict(job).obstacle());
    if (dueAt > now && !obstacle.equals(Optional.of(Reason.PAUSED))) {
      return attempts == 0 ? Reason.NOT_DUE : Reason.BACKOFF;
    }
    return obstacle.orElse(anyNodeUp ? Reason.NO_WORKER : Reason.NO_NODE);
  }

  /** Takes a slot, and makes the run the breaker's probe if it wants one. */
  public void started(Job job, long runId) {
    startedBySlot.merge(job.slot(), 1, Integer::sum);
    Breaker breaker = breakers.get(job.id());
    if (breaker != null && !breaker.isClosed()) {
      change(breaker.probedBy(runId));
    }
  }

  /** Frees a slot, and tells the breaker. */
  public void ended(Outcome outcome) {
    endedRuns.add(outcome.runId());
    runningBySlot = null;
    Optional<BreakerPolicy> policy = job(outcome.jobId()).flatMap(Job::breakerPolicy);
    Breaker breaker = breakers.get(outcome.jobId());
    if (breaker != null && policy.isPresent()) {
      change(breaker.after(outcome.runId(), outcome.evidence(), policy.get(), now));
    }
  }

  /** Stores the breakers that have changed since the last call, and returns them. */
  public List<Breaker> saveBreakers() {
    List<Breaker> changed = List.copyOf(changedBreakers.values());
    changedBreakers.clear();
    Breakers.save(handle, changed);
    return changed;
  }

  private void remember(Collection<Job> found) {
    found.forEach(job -> known.put(job.id(), Optional.of(job)));
    breakers.putAll(Breakers.of(handle, found));
  }

  private void change(Breaker breaker) {
    if (!breaker.equals(breakers.put(breaker.jobId(), breaker))) {
      changedBreakers.put(breaker.jobId(), breaker);
    }
  }

  /**
   * Counted from the nodes' claims, so there is no counter that could drift or a slot that could
   * leak.
   */
  private int underWay(long slot) {
    if (runningBySlot == null) {
      Map<Long, Integer> counts = new HashMap<>();
      NodeClaims.all(handle)
          .forEach(
              (runId, itsSlot) -> {
                if (!endedRuns.contains(runId)) {
                  counts.merge(itsSlot, 1, Integer::sum);
                }
              });
      runningBySlot = counts;
    }
    return runningBySlot.getOrDefault(slot, 0) + startedBySlot.getOrDefault(slot, 0);
  }
}
