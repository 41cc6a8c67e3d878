package dev.detent.builtin;

import java.lang.reflect.Proxy;
import java.util.Map;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDataMap;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.SchedulerContext;
import org.quartz.impl.JobExecutionContextImpl;
import org.quartz.impl.triggers.SimpleTriggerImpl;
import org.quartz.spi.TriggerFiredBundle;

/**
 * Contexts for the jobs of {@code quartz-jobs}. They hold what they are given here, and no params.
 */
final class QuartzContexts {
  private QuartzContexts() {}

  /**
   * @param listeners what the job finds in its scheduler's context, which is all that it can ask
   *     for
   */
  static JobExecutionContext of(Job job, Map<String, ?> data, Map<String, ?> listeners) {
    Scheduler scheduler =
        (Scheduler)
            Proxy.newProxyInstance(
                Scheduler.class.getClassLoader(),
                new Class<?>[] {Scheduler.class},
                (proxy, method, arguments) -> new SchedulerContext(listeners));
    TriggerFiredBundle firing =
        new TriggerFiredBundle(
            JobBuilder.newJob(job.getClass())
                .withIdentity("built-in")
                .setJobData(new JobDataMap(data))
                .build(),
            new SimpleTriggerImpl(),
            null,
            false,
            null,
            null,
            null,
            null);
    return new JobExecutionContextImpl(scheduler, firing, job);
  }
}
