package dev.detent.benchmark;

import org.quartz.Job;
import org.quartz.JobExecutionContext;

/** The trivial job that both Detent and stock Quartz run. */
public final class CountingJob implements Job {
  static final String NUMBER = "number";

  private static final Tally TALLY = Tally.ofThisNode();

  @Override
  public void execute(JobExecutionContext context) {
    TALLY.add(Integer.parseInt(context.getMergedJobDataMap().getString(NUMBER)));
  }
}
