package dev.detent.engine;

import dev.detent.execution.AttemptRunner;
import org.quartz.JobExecutionContext;

/** The one job class that Quartz knows. It runs the attempt that its trigger carries. */
final class Dispatcher implements org.quartz.Job {
  private final AttemptRunner runner;
  private final Membership membership;

  Dispatcher(AttemptRunner runner, Membership membership) {
    this.runner = runner;
    this.membership = membership;
  }

  @Override
  public void execute(JobExecutionContext context) {
    ClaimedTrigger trigger = (ClaimedTrigger) context.getTrigger();
    // A node that froze after its claim must not start what another may be running by now.
    if (membership.holdsLease()) {
      trigger.ended(runner.run(trigger.attempt()));
    }
  }
}
