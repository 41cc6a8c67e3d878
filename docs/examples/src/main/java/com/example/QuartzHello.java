package com.example;

import org.quartz.Job;
import org.quartz.JobExecutionContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A plain Quartz job, which knows nothing of Detent. The param {@code name} reaches its setter. */
public class QuartzHello implements Job {
  private static final Logger log = LoggerFactory.getLogger(QuartzHello.class);

  private String name = "world";

  public void setName(String name) {
    this.name = name;
  }

  @Override
  public void execute(JobExecutionContext context) {
    String greeting = "Hello, " + name + "!";
    log.info(greeting);
    log.info(
        "{} was due at {}",
        context.getJobDetail().getKey().getName(),
        context.getScheduledFireTime().toInstant());
    context.setResult(greeting);
  }
}
