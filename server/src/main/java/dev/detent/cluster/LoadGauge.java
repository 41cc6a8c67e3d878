package dev.detent.cluster;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;

/** Measures this node's load. In a container, the CPU is the container's share. */
public final class LoadGauge {
  /** A burst of a second or two should move no work. */
  private static final double WEIGHT_OF_NEWEST = 0.4;

  private final OperatingSystemMXBean system =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  /** Only the old generation has a usage threshold, and only it says that the heap is filling. */
  private final List<MemoryPoolMXBean> longLived =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(
              pool ->
                  pool.getType() == MemoryType.HEAP
                      && pool.isUsageThresholdSupported()
                      && pool.getCollectionUsage() != null)
          .toList();

  private double cpu;

  /** To be called about once a second. */
  public Load measure() {
    double newest = system.getCpuLoad();
    if (newest >= 0) {
      cpu += (newest - cpu) * WEIGHT_OF_NEWEST;
    }
    double heap = longLived.stream().mapToDouble(LoadGauge::inUse).max().orElse(0);
    return new Load((int) Math.round(cpu * 100), (int) Math.round(heap * 100));
  }

  private static double inUse(MemoryPoolMXBean pool) {
    long kept = Math.min(pool.getCollectionUsage().getUsed(), pool.getUsage().getUsed());
    long most = pool.getUsage().getMax();
    return (double) kept / (most > 0 ? most : Runtime.getRuntime().maxMemory());
  }
}
