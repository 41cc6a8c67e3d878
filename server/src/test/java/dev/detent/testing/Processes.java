package dev.detent.testing;

import static dev.detent.testing.Patience.patiently;

/** Looks at the processes that a test's jobs started. */
public final class Processes {
  private Processes() {}

  /** One that has ended and was not reaped has no command. */
  public static void awaitEnd(String pid) {
    patiently()
        .until(
            () ->
                ProcessHandle.of(Long.parseLong(pid.strip()))
                    .flatMap(process -> process.info().command())
                    .isEmpty());
  }
}
