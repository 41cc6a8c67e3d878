package dev.detent.cluster;

import java.util.List;

/**
 * How much of its machine's CPU and of its own heap a node has in use, in percent.
 *
 * @param heap what was left after a collection
 */
public record Load(int cpu, int heap) {
  public static final Load NONE = new Load(0, 0);

  boolean isShortOfCpu() {
    return cpu >= 90;
  }

  boolean hasCpuToGrow() {
    return cpu < 80;
  }

  /**
   * By how much the node divides its pools. Being short of CPU counts only while another node has
   * some to spare: otherwise the work would just wait.
   */
  public int restraint(List<Load> others) {
    if (heap >= 85) {
      return 4;
    }
    return (isShortOfCpu() && others.stream().anyMatch(other -> other.cpu <= 60)) ? 2 : 1;
  }
}
