package com.example;

import static java.lang.System.Logger.Level.INFO;

import dev.detent.api.Job;
import dev.detent.api.JobContext;
import dev.detent.api.JobFailure;
import java.util.Optional;

/** Logs a line a second for {@code seconds}, 10 by default. Open its run to watch a live log. */
public class Countdown implements Job<Countdown.Params> {
  public record Params(Optional<Integer> seconds) {}

  @Override
  public void run(Params params, JobContext context) throws InterruptedException {
    int seconds = params.seconds().orElse(10);
    if (seconds < 0) {
      throw JobFailure.business("seconds takes 0 or more, but got " + seconds);
    }
    for (int left = seconds; left > 0; left--) {
      context.logger().log(INFO, left + " to go");
      context.heartbeat();
      // Stopping the run interrupts the sleep, which ends the job.
      Thread.sleep(1_000);
    }
    context.logger().log(INFO, "Done");
    context.setResult(seconds);
  }
}
