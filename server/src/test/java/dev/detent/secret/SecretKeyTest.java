package dev.detent.secret;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.detent.app.LocalNode;
import dev.detent.sql.DatabaseAddress;
import dev.detent.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

class SecretKeyTest {
  private static final String VALUE = "{\"value\": \"hunter2\"}";
  private static final String JOB =
      """
      {"handler": {"type": "command", "shell": "test $PIN = hunter2", "env": {"PIN": "${secret:pin}"}}}
      """;

  @TempDir Path folder;

  @Test
  void onH2TheKeyIsMadeOnceAndAnotherIsReportedAndHarmsNoRun() throws IOException {
    DatabaseAddress database = DatabaseAddress.embedded(folder);
    try (LocalNode node = LocalNode.start(database, folder)) {
      node.api().put("secrets/pin", VALUE).ok();
      node.api().put("jobs/job", JOB).ok();
    }
    assertThat(Files.getPosixFilePermissions(folder.resolve("secret-key")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));

    String waiting;
    ListAppender<ILoggingEvent> said = new ListAppender<>();
    var log = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("dev.detent.app");
    said.start();
    log.addAppender(said);
    try (LocalNode node =
        LocalNode.start(
            database, folder, "--secret-key=not the right key", "--drain-timeout=90s")) {
      assertThat(said.list)
          .anyMatch(event -> event.getFormattedMessage().contains("wrong DETENT_SECRET_KEY"));
      assertThat(node.api().put("secrets/other", VALUE).refusal(409))
          .contains("wrong DETENT_SECRET_KEY");
      waiting = node.api().trigger("job", "");
      patiently()
          .until(() -> node.api().get("problems").text().contains("wrong DETENT_SECRET_KEY"));
    } finally {
      log.detachAppender(said);
    }

    try (LocalNode node = LocalNode.start(database, folder)) {
      assertThat(node.api().awaitState(waiting, "succeeded").get("attempts")).hasSize(1);
    }
  }

  @Test
  void onMySqlANodeWithoutAKeyStartsAndStoresNone() {
    try (TestDatabase database = TestDatabase.mysql();
        LocalNode node = LocalNode.start(database.address(), folder)) {
      assertThat(node.api().put("secrets/pin", VALUE).refusal(409))
          .contains("no DETENT_SECRET_KEY");
      assertThat(folder.resolve("secret-key")).doesNotExist();
    }
  }
}
