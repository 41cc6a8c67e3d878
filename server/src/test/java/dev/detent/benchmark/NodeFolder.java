package dev.detent.benchmark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Where one node keeps its output and its tally. */
record NodeFolder(Path path) {
  Path tally() {
    return path.resolve("tally");
  }

  List<String> jvmOptions(Options options) {
    List<String> all = new ArrayList<>(options.jvmOptions);
    all.add("-D" + Tally.FILE_PROPERTY + "=" + tally());
    return all;
  }
}
