package dev.detent.builtin;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class FileWatchTest extends BuiltInFixture {
  @Test
  void waitsForAFileThatMatchesAndHasSettled() throws IOException {
    define(
        watch(folder)
            + ", \"pattern\": \"*.{csv,tsv}\", \"minAge\": \"1h\", \"maxAge\": \"1d\", \"pollEvery\": \"100ms\"");
    put("being-written.csv", Duration.ZERO);
    put("yesterday.csv", Duration.ofDays(2));
    put("notes.txt", Duration.ofHours(2));
    put(".partial.csv", Duration.ofHours(2));
    age(Files.createDirectory(folder.resolve("folder.csv")), Duration.ofHours(2));
    String id =
        api.trigger(
            "job", "{\"params\": {\"DIRECTORY_NAME\": \"gone\", \"MINIMUM_UPDATE_AGE\": 0}}");
    patiently().until(() -> log(id).contains("Looking for"));

    Path arrived = put("sales.csv", Duration.ofHours(2));

    assertThat(api.awaitState(id, "succeeded").get("result"))
        .isEqualTo(
            Json.parse("{\"count\": 1, \"files\": [" + Json.text(arrived.toString()) + "]}"));
  }

  @Test
  void noFileAndNoDirectoryAreFailures() {
    define(watch(folder) + ", \"wait\": \"100ms\"");
    assertThat(errors(run("failed")))
        .containsExactly("No file * in " + folder + " was ready within 100ms");

    define(watch(folder.resolve("gone")));
    assertThat(errors(run("failed")))
        .singleElement()
        .asString()
        .contains("gone is not a directory");
  }

  @Test
  void cancelEndsTheWait() {
    define(watch(folder) + ", \"pollEvery\": \"1h\"");
    String id = api.trigger("job", "");
    patiently().until(() -> log(id).contains("Looking for"));

    cancel(id);
  }

  private static String watch(Path directory) {
    return "\"type\": \"file-watch\", \"directory\": " + Json.text(directory.toString());
  }

  private Path put(String name, Duration age) throws IOException {
    return age(Files.writeString(folder.resolve(name), "x"), age);
  }

  private static Path age(Path file, Duration age) throws IOException {
    return Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(age)));
  }
}
