package dev.detent.http;

import dev.detent.jar.JarVersion;
import dev.detent.jar.Jars;
import dev.detent.jar.JobClass;
import dev.detent.problem.Problem;
import dev.detent.sql.Page;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Uploading and listing JARs. */
final class JarRoutes {
  private record ShownJar(
      String name,
      int version,
      String sha256,
      long size,
      List<JobClass> classes,
      @Nullable String lifecycle,
      Instant uploadedAt,
      String uploadedBy) {

    static ShownJar of(JarVersion jar) {
      return new ShownJar(
          jar.id().name(),
          jar.id().version(),
          jar.sha256(),
          jar.size(),
          jar.contents().classes(),
          jar.contents().lifecycle(),
          jar.uploadedAt(),
          jar.uploadedBy());
    }
  }

  private final Jars jars;

  JarRoutes(Jars jars) {
    this.jars = jars;
  }

  void register(Routes routes) {
    routes.get("/api/v1/jars", this::list);
    routes.get(
        "/api/v1/jars/{name}",
        call -> call.answer(ShownJar.of(jars.get(call.namespace(), call.name(), null))));
    routes.put("/api/v1/jars/{name}", this::upload);
  }

  private void list(Call call) {
    Page<JarVersion> page =
        jars.list(call.namespace(), call.query("cursor").orElse(null), call.limit());
    call.answer(new Page<>(page.items().stream().map(ShownJar::of).toList(), page.next()));
  }

  private void upload(Call call) {
    if (call.context().isMultipart()) {
      throw Problem.invalid("The body must be the JAR itself, not a form. With curl, use -T FILE.");
    }
    call.answer(
        ShownJar.of(
            jars.upload(
                call.namespace(), call.name(), call.context().bodyInputStream(), call.username())));
  }
}
