package dev.detent.benchmark;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The hardware and the JDK that a measurement was made on. */
final class Machine {
  private Machine() {}

  static String describe() throws IOException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return String.format(
        Locale.ROOT,
        "%d cores (%s), %.0f GiB, %s %s, load %.1f; %s %s",
        system.getAvailableProcessors(),
        processor().orElse(system.getArch()),
        system.getTotalMemorySize() / (double) (1 << 30),
        system.getName(),
        system.getVersion(),
        system.getSystemLoadAverage(),
        System.getProperty("java.vm.name"),
        Runtime.version());
  }

  private static Optional<String> processor() throws IOException {
    Path linux = Path.of("/proc/cpuinfo");
    if (!Files.isReadable(linux)) {
      return Optional.empty();
    }
    return Files.readAllLines(linux).stream()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst();
  }
}
