package dev.detent.jar;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.detent.params.JobJson;
import dev.detent.params.ParamsSchema;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Adds to an upload's job classes what their params records take. It loads them, and runs nothing.
 */
final class ParamsSchemas {
  private ParamsSchemas() {}

  static JarContents addTo(JarContents contents, Path file) throws IOException {
    if (contents.classes().stream().noneMatch(ParamsSchemas::hasRecord)) {
      return contents;
    }
    ObjectMapper mapper = JobJson.newMapper();
    try (JarClassLoader loader = new JarClassLoader(contents, BootLayout.classPath(file))) {
      return new JarContents(
          contents.classes().stream()
              .map(job -> hasRecord(job) ? withSchema(job, loader, mapper) : job)
              .toList(),
          contents.lifecycle(),
          contents.ownLog4j());
    }
  }

  private static boolean hasRecord(JobClass job) {
    return job.kind() == JobClass.Kind.JOBS_API;
  }

  private static JobClass withSchema(JobClass job, ClassLoader loader, ObjectMapper mapper) {
    try {
      Class<?> type = loader.loadClass(job.name());
      return job.withParamsSchema(ParamsSchema.of(ParamsSchema.recordOf(type, mapper), mapper));
    } catch (ClassNotFoundException | LinkageError | RuntimeException e) {
      // The JAR's other jobs may be sound. A run of this one fails, and says why.
      return job;
    }
  }
}
