package dev.detent.builtin;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpJobTest extends BuiltInFixture {
  private static final String RETRY_ONCE = "\"retry\": {\"attempts\": 2, \"backoff\": \"0s\"}";

  @AutoClose MockSite site;

  @BeforeEach
  void startSite() throws IOException {
    site = new MockSite();
  }

  @Test
  void sendsWhatIsDefinedAndNoParamChangesIt() {
    store("token", "s3cr3t \"/&ü");
    store("key", "abc-123\n");
    define(
        http("post", site.url("/201?q=${secret:token}"))
            + """
            , "headers": {"X-Key": "Key ${secret:key}"}, "username": "ann", "password": "${secret:token}",
            "body": {"token": "${secret:token}", "price": 10.50}
            """);

    JsonNode run =
        run("succeeded", "{\"params\": {\"url\": \"/500\", \"method\": \"PUT\", \"body\": \"x\"}}");

    assertThat(site.requests).hasSize(1);
    MockSite.Request request = site.requests.get(0);
    assertThat(request.method()).isEqualTo("POST");
    assertThat(request.uri()).hasToString("/201?q=s3cr3t%20%22%2F%26%C3%BC");
    assertThat(request.body()).isEqualTo("{\"token\":\"s3cr3t \\\"/&ü\",\"price\":10.50}");
    Map.of(
            "Content-Type", "application/json",
            "X-Key", "Key abc-123",
            "Authorization", "Basic YW5uOnMzY3IzdCAiLybDvA==",
            "Idempotency-Key", run.get("id").textValue(),
            "Detent-Run-Id", run.get("id").textValue(),
            "Detent-Attempt", "1",
            "Detent-Scheduled-At", run.get("scheduledAt").textValue())
        .forEach(
            (name, value) ->
                assertThat(request.headers().get(name)).as(name).containsExactly(value));
    assertThat(run.at("/result/status").intValue()).isEqualTo(201);
    assertThat(run.at("/result/body").textValue()).isEqualTo("{\"token\":\"***\",\"price\":10.50}");
    assertThat(api.get("jobs/job").text() + run + log(run)).doesNotContain("s3cr3t");
  }

  @Test
  void withoutABodyItSendsTheParamsAndASecretCanBeTheWholeAddress() {
    store("hook", site.url("/200"));
    define(http("PUT", "${secret:hook}"), "\"params\": {\"day\": 1}");

    run("succeeded", "{\"params\": {\"note\": \"Zürich\"}}");
    JsonNode large = run("succeeded", "{\"params\": {\"note\": \"" + "x".repeat(70_000) + "\"}}");

    assertThat(site.requests.get(0).body()).isEqualTo("{\"day\":1,\"note\":\"Zürich\"}");
    assertThat(large.at("/result/body").isNull()).isTrue();
    assertThat(log(large)).contains("The body is not kept");
  }

  @Test
  void eachShardSaysWhichItIsUnderAKeyOfItsOwn() {
    store("token", "s3cr3t");
    define(
        http("POST", site.url("/200")),
        "\"shards\": {\"items\": [\"Zürich 1\", 2]}",
        "\"params\": {\"token\": \"${secret:token}\"}");

    run("succeeded");

    assertThat(site.requests)
        .map(
            request ->
                Stream.of("Index", "Count", "Item")
                    .map(name -> request.headers().getFirst("Detent-Shard-" + name))
                    .toList())
        .containsExactlyInAnyOrder(List.of("0", "2", "Z%C3%BCrich%201"), List.of("1", "2", "2"));
    assertThat(site.requests)
        .map(request -> request.headers().getFirst("Idempotency-Key"))
        .doesNotHaveDuplicates();
    assertThat(site.requests).map(MockSite.Request::body).containsOnly("{\"token\":\"s3cr3t\"}");
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /503, 4",
    "PUT, /drop, 4",
    "DELETE, /429, 4",
    "GET, /404, 1",
    "POST, /400, 1",
    "POST, /503, 2",
    "PATCH, /drop, 2",
    "POST, /429, 2"
  })
  void onlyTheJobsRetryRepeatsWhatMayHaveTakenEffect(String method, String path, int sent) {
    define(
        http(method, site.url(path)),
        RETRY_ONCE,
        "\"failures\": {\"transient\": {\"exceptions\": [\"Exception\"]}}");

    JsonNode run = run("failed");

    assertThat(errors(run))
        .hasSize(sent)
        .allMatch(error -> error.startsWith(method + " " + site.url(path)));
    assertThat(site.requests)
        .hasSize(sent)
        .allMatch(
            request ->
                request.headers().getFirst("Idempotency-Key").equals(run.get("id").textValue()));
  }

  @Test
  void aPostThatFoundNoServerIsTransient() throws IOException {
    try (Socket port = deadPort()) {
      define(http("POST", "http://127.0.0.1:" + port.getLocalPort()));

      assertThat(errors(run("failed"))).hasSize(4).noneMatch(error -> error.contains("may have"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"GET", "POST"})
  void retryAfterSetsTheNextAttempt(String method) {
    define(http(method, site.url("/429?Retry-After=3600")), RETRY_ONCE);
    String id = api.trigger("job", "");

    JsonNode run =
        patiently()
            .until(
                () -> api.get("runs/" + id).ok(),
                each -> each.path("reason").asText().equals("backoff"));

    assertThat(Instant.parse(run.get("nextAttemptAt").textValue()))
        .isEqualTo(Instant.parse(run.at("/attempts/0/finishedAt").textValue()).plusSeconds(3600));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Tue, 01 Jan 2030 00:02:00 GMT | PT2M",
        "Mon, 31 Dec 2029 00:00:00 GMT | PT0S",
        "999999999999999999 | PT24H",
        "-1 |",
        "soon |"
      })
  void retryAfterIsReadWithinBounds(String header, Duration wait) {
    assertThat(HttpAnswer.parseRetryAfter(header, Instant.parse("2030-01-01T00:00:00Z")))
        .isEqualTo(Optional.ofNullable(wait));
  }

  @Test
  void expectedStatusesReplaceTheUsualOnes() {
    define(http("POST", site.url("/302?Location=/500")) + ", \"expectedStatuses\": [302, 404]");
    run("succeeded");
    define(http("POST", site.url("/200")) + ", \"expectedStatuses\": [201], \"body\": \"why not\"");

    assertThat(log(run("failed"))).endsWith("why not\n");
    assertThat(site.requests).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /301?Location=/200, succeeded, GET GET",
    "POST, /307?Location=/200, succeeded, POST POST",
    "POST, /303?Location=/200, succeeded, POST GET",
    "POST, /303?Location=/503, failed, POST GET",
    "POST, /301?Location=/200, failed, POST",
    "GET, /302?Location=file:///nothing, failed, GET",
    "GET, /302?Location=%23again, failed, GET GET GET GET GET GET"
  })
  void aRedirectNeverDropsTheWork(String method, String path, String state, String sent) {
    define(http(method, site.url(path)));

    run(state);

    assertThat(site.requests).map(MockSite.Request::method).containsExactly(sent.split(" "));
  }

  @Test
  void anotherServerGetsNeitherTheHeadersNorTheBody() throws IOException {
    try (MockSite other = new MockSite()) {
      String elsewhere = site.url("/307?Location=" + other.url("/200"));
      define(http("GET", elsewhere) + ", \"headers\": {\"X-Key\": \"private\"}");
      run("succeeded");
      define(http("POST", elsewhere) + ", \"body\": \"private\"");
      run("failed");

      assertThat(other.requests).hasSize(1);
      assertThat(other.requests.get(0).headers().getFirst("X-Key")).isNull();
    }
  }

  @Test
  void anAnswerThatTricklesEndsAtTheTimeoutOrOnCancel() {
    define(http("GET", site.url("/trickle")) + ", \"responseTimeout\": \"1h\"");
    String id = api.trigger("job", "");
    patiently().until(() -> !site.requests.isEmpty());
    cancel(id);

    define(http("POST", site.url("/trickle")) + ", \"responseTimeout\": \"200ms\"");
    assertThat(errors(run("failed")))
        .singleElement()
        .asString()
        .contains("no whole answer within 200ms");
  }

  @Test
  void aSecretCannotAddAHeader() {
    store("key", "abcd\r\nX-More: 1");
    define(http("GET", site.url("/200")) + ", \"headers\": {\"X-Key\": \"${secret:key}\"}");

    assertThat(errors(run("failed")))
        .containsExactly("With its secret, the header X-Key is not one line of ASCII");
    assertThat(site.requests).isEmpty();
  }

  private static String http(String method, String url) {
    return "\"type\": \"http\", \"method\": \"%s\", \"url\": \"%s\"".formatted(method, url);
  }
}
