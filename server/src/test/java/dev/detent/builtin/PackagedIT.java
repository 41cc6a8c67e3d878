package dev.detent.builtin;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.detent.json.Json;
import dev.detent.testing.ApiClient;
import dev.detent.testing.NodeProcess;
import dev.detent.testing.Processes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only the packaged JAR, in a process of its own, can show. */
class PackagedIT {
  @TempDir Path folder;

  @Test
  void quartzJobsThatCallWhatTheirDataNamesAreNotShipped() throws IOException {
    try (ZipFile jar = new ZipFile("target/detent.jar")) {
      assertThat(
              jar.stream()
                  .map(ZipEntry::getName)
                  .filter(name -> name.matches("org/quartz/jobs/.*Job.class")))
          .containsExactlyInAnyOrder(
              "org/quartz/jobs/DirectoryScanJob.class",
              "org/quartz/jobs/NoOpJob.class",
              "org/quartz/jobs/ee/mail/SendMailJob.class");
    }
  }

  @Test
  void textSurvivesAnAsciiLocaleAndACommandDiesWithItsNode() throws Exception {
    GreenMail smtp = MailJobTest.greenMail(ServerSetup.PROTOCOL_SMTP);
    try (NodeProcess node =
        NodeProcess.launch(folder, NodeProcess.QUICK_START, Map.of("LC_ALL", "C")).awaitReady()) {
      ApiClient api = node.api();
      api.put(
              "jobs/mail",
              "{\"handler\": {\"security\": \"none\", "
                  + MailJobTest.mail(smtp.getSmtp().getPort())
                  + "}}")
          .ok();
      api.awaitState(api.trigger("mail", ""), "succeeded");
      assertThat(smtp.getReceivedMessages()[0].getSubject()).isEqualTo("Grüße 报表");

      String line =
          "echo \"$DETENT_PARAM_CITY, token $DETENT_ADMIN_TOKEN.\"; sleep 600 & echo $!; wait";
      api.put(
              "jobs/command",
              Json.text(Map.of("handler", Map.of("type", "command", "shell", line))))
          .ok();
      String id = api.trigger("command", "{\"params\": {\"city\": \"Zürich\"}}");
      List<String> lines =
          patiently()
              .until(
                  () -> api.get("runs/" + id + "/logs").text().lines().toList(),
                  each -> each.size() == 2);
      assertThat(lines.get(0)).isEqualTo("Zürich, token .");

      node.kill();
      Processes.awaitEnd(lines.get(1));
    } finally {
      smtp.stop();
    }
  }
}
