package dev.detent.http;

import static java.util.Objects.requireNonNullElse;

import io.javalin.config.JavalinConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the console from the JAR. Its page answers every address, since each view has one. */
final class ConsoleFiles {
  private static final Pattern ASSET = Pattern.compile("\\w[\\w.-]*\\.(\\w+)");

  private ConsoleFiles() {}

  static void register(JavalinConfig config) {
    config.routes.get(
        "/assets/{file}",
        context -> {
          Matcher name = ASSET.matcher(context.pathParam("file"));
          if (!name.matches()) {
            throw new NotFoundResponse();
          }
          send(context, "assets/" + name.group(), name.group(1));
          // The names carry a hash of the content.
          context.header("Cache-Control", "public, max-age=31536000, immutable");
        });
    config.spaRoot.addHandler(
        "/",
        context -> {
          // Only for browsers, or a probe with a mistyped path would always be healthy.
          boolean browsing =
              context.path().equals("/")
                  || requireNonNullElse(context.header("Accept"), "").contains("text/html");
          if (!browsing || context.path().startsWith("/api/")) {
            throw new NotFoundResponse();
          }
          send(context, "index.html", "html");
        });
  }

  private static void send(Context context, String file, String extension) {
    InputStream content = ConsoleFiles.class.getResourceAsStream("/dev/detent/console/" + file);
    if (content == null) {
      throw new NotFoundResponse();
    }
    context
        .contentType(
            requireNonNullElse(
                ContentType.mimeTypeByExtension(extension), ContentType.OCTET_STREAM))
        .result(content);
  }
}
