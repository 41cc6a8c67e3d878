package dev.detent.builtin;

import static dev.detent.testing.Patience.patiently;

/** Looks at the processes that a test's commands started. */
final class Processes {
  private Processes() {}

  /** One that has ended and was not reaped has no command. */
  static void awaitEnd(String pid) {
    patiently()
        .until(
            () ->
                ProcessHandle.of(Long.parseLong(pid.strip()))
                    .flatMap(process -> process.info().command())
                    .isEmpty());
  }
}
