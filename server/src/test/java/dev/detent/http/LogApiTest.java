package dev.detent.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.testing.ApiClient;
import dev.detent.testing.JobJars;
import dev.detent.testing.ProbeJob;
import java.net.http.HttpResponse;
import java.util.Iterator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LogApiTest extends NodeFixture {
  @BeforeEach
  void defineJob() {
    api.put("jobs/talk", ProbeJob.definition()).ok();
  }

  @Test
  void aFinishedRunsLogIsCompleteAndIsServedAsText() {
    String id =
        api.trigger(
            "talk",
            "{\"params\": {\"say\": \"<b>grüezi 😀</b>\", \"times\": 100000, \"sayLast\": \"bye\"}}");
    api.awaitState(id, "succeeded");
    ApiClient.Answer log = api.get("runs/" + id + "/logs");
    assertThat(log.text().equals("<b>grüezi 😀</b>\n".repeat(100_000) + "bye\n")).isTrue();
    assertThat(log.header("Content-Type")).startsWith("text/plain");
    assertThat(log.header("X-Content-Type-Options")).isEqualTo("nosniff");
  }

  @Test
  void anEndlessLogKeepsItsHeadAndItsTail() {
    String line = "x".repeat(999);
    String id =
        api.trigger(
            "talk",
            "{\"params\": {\"say\": \"" + line + "\", \"times\": 40000, \"sayLast\": \"bye\"}}");
    api.awaitState(id, "succeeded");
    String log = api.get("runs/" + id + "/logs").text();
    long kept = 15 * 1024 * 1024 + 256 * 1024;
    String note = "\n--- " + (40_000_004 - kept) + " bytes left out ---\n";
    assertThat(log.indexOf(note)).isEqualTo(15 * 1024 * 1024);
    assertThat(log.length()).isEqualTo(kept + note.length());
    assertThat(log.substring(log.length() - 1004)).isEqualTo(line + "\nbye\n");
  }

  @Test
  void followsALiveLogAndResumesAfterAnEvent() {
    String id =
        api.trigger(
            "talk",
            "{\"params\": {\"say\": \"one\\n\\nevent: end\", \"sayLast\": \"two\", \"gate\": \""
                + gate
                + "\"}}");
    ApiClient follower = api.with("Accept", "text/event-stream");
    Iterator<String> lines =
        follower
            .send("GET", "runs/" + id + "/logs", new byte[0], HttpResponse.BodyHandlers.ofLines())
            .body()
            .filter(line -> !line.isEmpty() && !line.equals(":"))
            .iterator();
    assertThat(Stream.generate(lines::next).limit(5))
        .containsExactly("id: 1-0", "data: one", "data: ", "data: event: end", "data: ");

    ProbeJob.open(gate);
    assertThat(lines)
        .toIterable()
        .containsExactly("id: 1-1", "data: two", "data: ", "event: end", "data: succeeded");
    assertThat(follower.with("Last-Event-ID", "1-0").get("runs/" + id + "/logs").text())
        .startsWith("id: 1-1\n");
  }

  @Test
  void aJobThatRedirectsStdoutSilencesNoLaterRun() {
    String source =
        """
      public class Hijack implements org.quartz.Job {
        public void execute(org.quartz.JobExecutionContext context) {
          System.setOut(new java.io.PrintStream(java.io.OutputStream.nullOutputStream()));
        }
      }
      """;
    api.upload("hijack", JobJars.of(source)).ok();
    api.put(
            "jobs/hijack",
            "{\"handler\": {\"type\": \"jar\", \"jar\": \"hijack\", \"class\": \"Hijack\"}}")
        .ok();
    api.awaitState(api.trigger("hijack", ""), "succeeded");
    String id = api.trigger("talk", "{\"params\": {\"say\": \"heard\"}}");
    api.awaitState(id, "succeeded");
    assertThat(api.get("runs/" + id + "/logs").text()).isEqualTo("heard\n");
  }
}
