package dev.detent.http;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.json.Json;
import dev.detent.testing.ApiClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AccessTest extends NodeFixture {
  private static final Set<String> OPEN =
      Set.of("GET /healthz", "GET /readyz", "GET /api/v1/openapi.json", "POST /api/v1/session");

  @Test
  void everyOtherRouteRefusesAStranger() {
    assertThat(node.routes()).containsAll(OPEN).hasSizeGreaterThan(OPEN.size());
    List<ApiClient> strangers =
        List.of(
            api.anonymous(),
            api.with("Authorization", "Bearer " + ApiClient.TOKEN + "x"),
            api.with("Authorization", "Bearer "),
            api.anonymous().with("Cookie", "detent_session=guess"));
    for (String route : node.routes()) {
      String[] parts = route.replaceAll("\\{\\w+}", "x").split(" ", -1);
      for (ApiClient stranger : strangers) {
        assertThat(stranger.send(parts[0], parts[1], new byte[0]).status() == 401)
            .as(route)
            .isEqualTo(!OPEN.contains(route));
      }
    }
  }

  @Test
  void theFirstPasswordIsInAnOwnerOnlyFileAndStartsASession() throws IOException {
    Path file = dataFolder.resolve("admin-password");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    signIn("admin", "admin").refusal(401);
    signIn("nobody", Files.readString(file).strip()).refusal(401);

    String cookie = signIn("admin", Files.readString(file).strip()).header("Set-Cookie");
    assertThat(cookie).contains("HttpOnly", "SameSite=Strict");
    ApiClient browser = api.anonymous().with("Cookie", cookie.substring(0, cookie.indexOf(';')));
    assertThat(browser.get("session").ok().get("username").textValue()).isEqualTo("admin");

    browser.with("Origin", "http://127.0.0.1:1").put("jobs/x", NOOP).refusal(403);
    browser.with("Sec-Fetch-Site", "same-site").put("jobs/x", NOOP).refusal(403);
    browser.with("Sec-Fetch-Site", "same-origin").put("jobs/x", NOOP).ok();

    browser.delete("session").ok();
    browser.get("jobs").refusal(401);
  }

  @Test
  void metricsCountFinishedRuns() {
    api.put("jobs/x", NOOP).ok();
    api.awaitState(api.trigger("x", ""), "succeeded");
    patiently()
        .untilAsserted(
            () ->
                assertThat(api.get("/metrics").text())
                    .containsPattern("detent_runs_finished_total\\{state=\"succeeded\"} [1-9]")
                    .contains("detent_workers{pool=\"default\"} 4"));
  }

  @Test
  void anUnknownCallGetsAProblemDocument() {
    assertThat(api.get("nothing").refusal(404)).contains("/api/v1/nothing");
    api.with("Accept", "*/*").get("/health").refusal(404);
    assertThat(api.post("runs").status()).isIn(404, 405);
  }

  private ApiClient.Answer signIn(String username, String password) {
    return api.anonymous()
        .post("session", Json.text(Map.of("username", username, "password", password)));
  }
}
