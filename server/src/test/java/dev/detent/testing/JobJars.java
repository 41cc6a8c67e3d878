package dev.detent.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.commons.io.file.PathUtils;

/** Compiles job sources into a JAR whose classes are on nobody's class path. */
public final class JobJars {
  private static final Pattern PUBLIC_TYPE =
      Pattern.compile("public (?:\\w+ )*?(?:class|interface|record|enum) (\\w+)");

  private JobJars() {}

  /** Each source is a whole file with one public top-level type. */
  public static byte[] of(String... sources) {
    return against(List.of(), sources);
  }

  /** Compiles with these libraries ahead of the tests' own class path, and bundles none. */
  public static byte[] against(List<Path> libraries, String... sources) {
    try {
      Path folder = Files.createTempDirectory("job-jar");
      try {
        return pack(compile(folder, libraries, sources));
      } finally {
        PathUtils.deleteDirectory(folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path compile(Path folder, List<Path> libraries, String... sources)
      throws IOException {
    Path classes = Files.createDirectory(folder.resolve("classes"));
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--release", "17", "-proc:none", "-encoding", "UTF-8", "-d", classes.toString()));
    arguments.add("-cp");
    arguments.add(
        Stream.concat(
                libraries.stream().map(Path::toString),
                Stream.of(System.getProperty("java.class.path")))
            .collect(Collectors.joining(File.pathSeparator)));
    for (String source : sources) {
      String name = PUBLIC_TYPE.matcher(source).results().findFirst().orElseThrow().group(1);
      Path file = Files.createTempDirectory(folder, "source").resolve(name + ".java");
      arguments.add(Files.writeString(file, source).toString());
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    String[] commandLine = arguments.toArray(String[]::new);
    if (ToolProvider.getSystemJavaCompiler().run(null, null, errors, commandLine) != 0) {
      throw new IllegalArgumentException(errors.toString(UTF_8));
    }
    return classes;
  }

  private static byte[] pack(Path classes) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream jar = new JarOutputStream(bytes);
        Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        JarEntry entry = new JarEntry(classes.relativize(file).toString());
        entry.setTime(0);
        jar.putNextEntry(entry);
        Files.copy(file, jar);
      }
    }
    return bytes.toByteArray();
  }
}
