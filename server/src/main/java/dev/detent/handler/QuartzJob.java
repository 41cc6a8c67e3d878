package dev.detent.handler;

import static java.util.Objects.requireNonNull;

import dev.detent.api.JobFailure;
import dev.detent.params.ExactValues;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.quartz.InterruptableJob;
import org.quartz.Job;
import org.quartz.JobExecutionException;
import org.quartz.UnableToInterruptJobException;

/** A class that implements Quartz's {@link Job}. */
final class QuartzJob implements PreparedJob {
  private final Class<? extends Job> type;
  private final boolean keepsData;
  private final JobInstances instances;

  /** By what follows "set". Quartz's own job factory would leave the class in the JDK's caches. */
  private final Map<String, List<Method>> setters;

  QuartzJob(Class<? extends Job> type, boolean keepsData, JobInstances instances) {
    this.keepsData = keepsData;
    this.type = type;
    this.instances = instances;
    this.setters =
        Stream.of(type.getMethods())
            .filter(method -> method.getName().startsWith("set") && method.getParameterCount() == 1)
            .filter(method -> !Modifier.isStatic(method.getModifiers()))
            .sorted(Comparator.comparing(Method::isBridge).thenComparing(Method::toString))
            .collect(Collectors.groupingBy(method -> method.getName().substring("set".length())));
  }

  @Override
  public @Nullable Object run(AttemptContext attempt, JobScope scope) throws Throwable {
    ParamsDataMap params = ParamsDataMap.of(attempt);
    ParamsDataMap ofTrigger = params.copy();
    KeptData kept =
        keepsData
            ? new KeptData(params, attempt.jobData(), type.getClassLoader(), scope.log())
            : null;
    Job job = instances.next(type);
    if (!setters.isEmpty()) {
      for (String key : params.keySet()) {
        inject(job, params, key, scope.log());
      }
    }
    if (job instanceof InterruptableJob interruptable) {
      attempt.onStop(() -> scope.runHere(() -> interrupt(interruptable, scope.log())));
    }
    QuartzContext context = new QuartzContext(attempt, job, params, ofTrigger);
    try {
      job.execute(context);
    } catch (JobExecutionException e) {
      throw followFlags(e, attempt, scope.log());
    } finally {
      if (kept != null) {
        attempt.changeJobData(kept.changes(context.getJobDetail().getJobDataMap()));
      }
    }
    return context.getResult();
  }

  /** Gives what to throw. As in Quartz, a refire comes before the other flags. */
  private static Exception followFlags(
      JobExecutionException thrown, AttemptContext attempt, RunLog log) {
    if (thrown.refireImmediately()) {
      // As a transient failure, a refire is a counted attempt, and the job's rule limits them.
      return JobFailure.transientFailure(
          "The job asked to be refired: " + thrown.getMessage(), thrown);
    }
    if (thrown.unscheduleFiringTrigger() || thrown.unscheduleAllTriggers()) {
      List<String> paused = attempt.pauseTriggers(thrown.unscheduleAllTriggers());
      if (!paused.isEmpty()) {
        log.warn(
            "The job asked to be unscheduled, so these triggers are paused: "
                + String.join(", ", paused),
            null);
      }
    }
    return thrown;
  }

  private void inject(Job job, ParamsDataMap params, String key, RunLog log) throws Throwable {
    List<Method> overloads = setters.get(StringUtils.capitalize(key));
    Object value = params.get(key);
    if (overloads == null || value == null) {
      return;
    }
    Method setter =
        overloads.stream()
            .filter(method -> method.getParameterTypes()[0].isInstance(value))
            .findFirst()
            .orElse(overloads.get(0));
    Class<?> taken = setter.getParameterTypes()[0];
    if (!taken.isInstance(value) && taken != String.class && !ExactValues.reads(taken)) {
      // Quartz passes over such a setter too, and the job may read the map itself.
      log.warn(
          "params.%s is not passed to %s, which takes a %s"
              .formatted(key, setter.getName(), taken.getSimpleName()),
          null);
      return;
    }
    try {
      setter.invoke(job, taken.isInstance(value) ? value : convert(params, key, taken));
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private static @Nullable Object convert(ParamsDataMap params, String key, Class<?> type) {
    try {
      return type == String.class ? params.getString(key) : params.getAs(key, type);
    } catch (ClassCastException e) {
      throw JobFailure.business(requireNonNull(e.getMessage()));
    }
  }

  private static void interrupt(InterruptableJob job, RunLog log) {
    try {
      job.interrupt();
    } catch (UnableToInterruptJobException | RuntimeException e) {
      log.warn("The job's interrupt() failed", e);
    }
  }
}
