package dev.detent.forecast;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.cluster.Layout;
import dev.detent.cluster.PoolSize;
import dev.detent.job.Job;
import dev.detent.job.Jobs;
import dev.detent.job.Limits;
import dev.detent.job.Overlap;
import dev.detent.job.Schedule;
import dev.detent.job.Schedules;
import dev.detent.job.Sharding;
import dev.detent.job.Timetables;
import dev.detent.job.TriggerDefinition;
import dev.detent.schedule.Timetable;
import dev.detent.schedule.Timing;
import dev.detent.sql.Bulk;
import dev.detent.sql.Database;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jdbi.v3.core.Handle;

/** Works out the forecast from the schedules, by the code that fires them. */
public final class Forecasts {
  private static final int JOBS_PER_QUERY = 1_000;

  /** Triggers that agree in this fire at the same times, which are then counted once. */
  private record Rhythm(String namespace, Timing timing, long nextAt, Duration delayedBy) {}

  private record Source(
      Job job,
      TriggerDefinition trigger,
      Timetable timetable,
      Schedule schedule,
      Optional<Duration> duration) {
    long nextAt() {
      return requireNonNull(schedule.nextAt());
    }

    Rhythm rhythm() {
      Timing timing = trigger.timing();
      return new Rhythm(
          job.name().namespace(),
          timing,
          nextAt(),
          duration.filter(any -> timing.isDelay()).orElse(Duration.ZERO));
    }

    Demand demand(Layout layout) {
      Limits limits = job.limits();
      boolean alone = trigger.overlap() != Overlap.ALLOW || limits.mutex() != null;
      return new Demand(
          duration.orElse(Duration.ZERO),
          trigger.jitter(),
          alone ? 1 : requireNonNullElse(limits.concurrency(), Integer.MAX_VALUE),
          width(layout));
    }

    /** The duration is that of the whole run, whose shards took what workers they could get. */
    private int width(Layout layout) {
      Sharding.Source source = job.sharding().map(Sharding::source).orElse(new Sharding.Count(1));
      int shards = Sharding.MOST_SHARDS;
      if (source instanceof Sharding.Count count) {
        shards = count.count();
      } else if (source instanceof Sharding.Items listed) {
        shards = listed.items().size();
      } else if (source instanceof Sharding.PerNode) {
        shards = job.lane().eligible(layout.nodes()).size();
      }
      int atOnce = Math.min(shards, requireNonNullElse(job.shardPolicy().parallelism(), shards));
      return Math.min(atOnce, Math.max(1, workers(layout, job.lane().pool())));
    }
  }

  private final Database database;
  private final Jobs jobs;

  public Forecasts(Database database, Jobs jobs) {
    this.database = database;
    this.jobs = jobs;
  }

  public Forecast of(String namespace, Duration ahead) {
    Instant now = Instant.ofEpochMilli(database.read(database::now));
    Instant from = now.truncatedTo(ChronoUnit.MINUTES);
    Instant to = from.plus(ahead);
    int minutes = (int) ahead.toMinutes();
    Layout layout = database.read(Layout::read);
    Map<String, PoolTally> pools = new TreeMap<>();
    layout.pools().forEach(pool -> pools.put(pool, new PoolTally(minutes)));
    for (List<Source> alike :
        database.read(handle -> sources(handle, to)).stream()
            .collect(Collectors.groupingBy(Source::rhythm))
            .values()) {
      long[] firings = firingsByMinute(alike.get(0), from, minutes);
      for (Source source : alike) {
        PoolTally pool =
            pools.computeIfAbsent(source.job.lane().pool(), unused -> new PoolTally(minutes));
        pool.add(firings, source.demand(layout));
        if (source.job.name().namespace().equals(namespace)) {
          pool.show(
              new Forecast.Trigger(
                  source.job.name().name(),
                  source.trigger.name(),
                  Instant.ofEpochMilli(source.nextAt()),
                  LongStream.of(firings).sum(),
                  source.duration.map(Duration::toMillis).orElse(null)));
        }
      }
    }
    return new Forecast(
        from,
        to,
        pools.entrySet().stream()
            .map(pool -> pool.getValue().total(pool.getKey(), workers(layout, pool.getKey()), from))
            .toList());
  }

  /** A pool that follows its backlog counts at its largest. */
  private static int workers(Layout layout, String pool) {
    PoolSize size = layout.sizes().get(pool);
    return layout.nodes().stream()
        .mapToInt(node -> size == null ? node.workers() : size.max())
        .sum();
  }

  private List<Source> sources(Handle handle, Instant until) {
    List<Source> sources = new ArrayList<>();
    Timetables timetables = new Timetables(handle);
    for (List<Schedule> batch :
        Bulk.batches(Schedules.dueBefore(handle, until.toEpochMilli()), JOBS_PER_QUERY)) {
      Map<Long, Job> theirJobs = jobs.byIds(handle, batch.stream().map(Schedule::jobId).toList());
      Map<Long, Duration> durations = PastDurations.of(handle, batch);
      for (Schedule schedule : batch) {
        Job job = theirJobs.get(schedule.jobId());
        TriggerDefinition trigger =
            job == null ? null : job.trigger(schedule.triggerName()).orElse(null);
        if (job != null && trigger != null) {
          timetables
              .find(job.name().namespace(), trigger)
              .ifPresent(
                  timetable ->
                      sources.add(
                          new Source(
                              job,
                              trigger,
                              timetable,
                              schedule,
                              Optional.ofNullable(durations.get(schedule.id())))));
        }
      }
    }
    return sources;
  }

  private static long[] firingsByMinute(Source source, Instant from, int minutes) {
    Timetable timetable = source.timetable.withRunsOf(source.duration.orElse(Duration.ZERO));
    Instant first = Instant.ofEpochMilli(source.nextAt());
    Instant anchor = timetable.anchorBefore(first);
    Instant to = from.plus(minutes, ChronoUnit.MINUTES);
    long[] firings = new long[minutes];
    Optional<Instant> next =
        timetable.next(anchor, (first.isBefore(from) ? from : first).minusMillis(1));
    while (next.filter(to::isAfter).isPresent()) {
      int minute = (int) Duration.between(from, next.get()).toMinutes();
      Instant end = from.plus(minute + 1L, ChronoUnit.MINUTES);
      firings[minute] = timetable.count(anchor, next.get(), end);
      next = timetable.next(anchor, end.minusMillis(1));
    }
    return firings;
  }
}
