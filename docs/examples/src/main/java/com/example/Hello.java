package com.example;

import static java.lang.System.Logger.Level.INFO;

import dev.detent.api.Job;
import dev.detent.api.JobContext;
import java.util.Optional;

/** Greets someone. Run it without params, or with {@code {"name": "Zurich"}}. */
public class Hello implements Job<Hello.Params> {
  public record Params(Optional<String> name) {}

  @Override
  public void run(Params params, JobContext context) {
    String greeting = "Hello, " + params.name().orElse("world") + "!";
    context.logger().log(INFO, greeting);
    context.logger().log(INFO, "This is attempt " + context.attempt() + " of " + context.runId());
    System.out.println("Standard output goes to the run's log too.");
    context.setResult(greeting);
  }
}
