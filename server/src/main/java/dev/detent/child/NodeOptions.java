package dev.detent.child;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a child JVM takes over from its node's, so that job code behaves there as in a thread. */
final class NodeOptions {
  /** Not those of JMX, which would have the child open the node's port. */
  private static final Pattern OPTIONS =
      Pattern.compile(
          "-D(?!com\\.sun\\.management\\.).*|--add-(opens|exports|modules)=.*|--enable-.*|-ea(:.*)?",
          Pattern.DOTALL);

  /** The node's own settings, options such as its heap size, and names that a shell cannot set. */
  private static final Pattern WITHHELD =
      Pattern.compile("DETENT_.*|JAVA_TOOL_OPTIONS|JDK_JAVA_OPTIONS|_JAVA_OPTIONS|.*\\W.*|\\d.*");

  private NodeOptions() {}

  /** As an argument file of {@code java}, which keeps passwords off the command line. */
  static Path writeTo(Path file) throws IOException {
    String options =
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .filter(OPTIONS.asMatchPredicate())
            .map(option -> option.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n"))
            .map(option -> '"' + option + "\"\n")
            .collect(Collectors.joining());
    return Files.write(
        file, options.getBytes(Charset.forName(System.getProperty("native.encoding"))));
  }

  static Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    variables.keySet().removeIf(WITHHELD.asMatchPredicate());
    return variables;
  }
}
