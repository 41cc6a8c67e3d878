package dev.detent.benchmark;

import dev.detent.fault.FaultRun;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Option;

/** The long form of the fault test. It has no peer, and crashes a MySQL of its own. */
final class Faults {
  @Option(
      names = "--fault-runs",
      paramLabel = "N",
      converter = Options.Count.class,
      description = "The least runs that go through the faults.")
  int runs = 100_000;

  @Option(
      names = "--faults",
      paramLabel = "N",
      converter = Options.Count.class,
      description = "Faults, one after another.")
  int faults = 50;

  @Option(names = "--seed", paramLabel = "N", description = "Fixes the faults and their load.")
  long seed = 1;

  void run() throws Exception {
    Path folder = Files.createTempDirectory("detent-faults");
    if (!new FaultRun(runs, faults, seed).play(folder, System.out)) {
      throw new IllegalStateException("A promise was broken. The evidence is in " + folder);
    }
    PathUtils.deleteDirectory(folder);
  }
}
