package dev.detent.handler;

import static java.util.Objects.requireNonNullElse;

import java.util.Date;
import org.quartz.Job;
import org.quartz.JobDataMap;
import org.quartz.JobKey;
import org.quartz.TriggerKey;
import org.quartz.impl.JobDetailImpl;
import org.quartz.impl.JobExecutionContextImpl;
import org.quartz.impl.triggers.SimpleTriggerImpl;
import org.quartz.spi.TriggerFiredBundle;

/** An attempt, as a Quartz job expects to see it. The groups of its keys are the namespace. */
@SuppressWarnings("JavaUtilDate") // Quartz's API.
final class QuartzContext extends JobExecutionContextImpl {
  private static final long serialVersionUID = 1L;
  private static final String UNSCHEDULED = "trigger-now";

  private final ParamsDataMap merged;
  private final int refireCount;

  QuartzContext(AttemptContext attempt, Job job, ParamsDataMap params, ParamsDataMap ofTrigger) {
    super(SealedScheduler.create(), firing(attempt, job, params, ofTrigger), job);
    this.merged = params;
    this.refireCount = attempt.attempt() - 1;
  }

  @Override
  public JobDataMap getMergedJobDataMap() {
    return merged;
  }

  @Override
  public int getRefireCount() {
    return refireCount;
  }

  /** Params arrive merged, so the job's map and the trigger's each hold all of them. */
  private static TriggerFiredBundle firing(
      AttemptContext attempt, Job job, ParamsDataMap params, ParamsDataMap ofTrigger) {
    JobKey key = new JobKey(attempt.job(), attempt.namespace());
    JobDetailImpl detail = new JobDetailImpl();
    detail.setKey(key);
    detail.setJobClass(job.getClass());
    detail.setJobDataMap(params.copy());

    SimpleTriggerImpl trigger = new SimpleTriggerImpl();
    trigger.setKey(
        new TriggerKey(requireNonNullElse(attempt.trigger(), UNSCHEDULED), attempt.namespace()));
    trigger.setJobKey(key);
    trigger.setStartTime(Date.from(attempt.scheduledAt()));
    trigger.setFireInstanceId(attempt.runId() + "-" + attempt.attempt());
    trigger.setJobDataMap(ofTrigger);

    Date firedAt = Date.from(attempt.startedAt());
    return new TriggerFiredBundle(
        detail, trigger, null, false, firedAt, Date.from(attempt.scheduledAt()), null, null);
  }
}
