package dev.detent.builtin;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.handler.AttemptContext;
import dev.detent.job.FailureKind;
import dev.detent.job.HttpDefinition;
import dev.detent.job.HttpDefinition.Method;
import dev.detent.json.Json;
import dev.detent.problem.Wording;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.utils.URIUtils;
import org.apache.hc.core5.http.HttpHost;
import org.jspecify.annotations.Nullable;

/** One attempt of an {@code http} job: its request, any redirects, and what the answer means. */
final class HttpCall {
  private static final int MOST_REDIRECTS = 5;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final int SEE_OTHER = 303;
  private static final int TOO_MANY_REQUESTS = 429;

  private final HttpDefinition definition;
  private final AttemptContext attempt;
  private final HttpTransport transport;
  private final HttpRequests requests;
  private boolean mayHaveArrived;

  HttpCall(HttpDefinition definition, AttemptContext attempt, HttpTransport transport) {
    this.definition = definition;
    this.attempt = attempt;
    this.transport = transport;
    this.requests = new HttpRequests(definition, attempt);
  }

  JsonNode run() throws BuiltInFailure {
    URI target =
        definition
            .target(attempt::secret)
            .orElseThrow(() -> refusal("is no HTTP address once its secret is put in"));
    HttpAnswer answer = followRedirects(target);
    if (definition.expects(answer.status())) {
      if (answer.body() == null) {
        logBody(answer);
      }
      return Json.object().put("status", answer.status()).put("body", answer.body());
    }
    logBody(answer);
    String what = "answered " + answer.status();
    throw answer.status() >= 500 || answer.status() == TOO_MANY_REQUESTS
        ? passingFault(what, answer.retryAfter().orElse(null))
        : refusal(what);
  }

  private HttpAnswer followRedirects(URI first) throws BuiltInFailure {
    URI target = first;
    Method method = definition.method();
    HttpUriRequestBase request = requests.whole(target);
    boolean isHome = true;
    for (int redirects = 0; ; redirects++) {
      HttpAnswer answer = send(request);
      int status = answer.status();
      if (definition.expects(status)
          || !REDIRECTS.contains(status)
          || answer.location().isEmpty()) {
        return answer;
      }
      if (redirects == MOST_REDIRECTS) {
        throw refusal("was redirected more than " + MOST_REDIRECTS + " times");
      }
      target = nextTarget(target, answer.location().get());
      isHome = isHome && origin(target).equals(origin(first));
      method = status == SEE_OTHER && !method.onlyReads() ? Method.GET : method;
      if (method.onlyReads()) {
        // The job's headers may hold credentials, which are for its own server.
        request =
            isHome
                ? requests.withoutBody(method, target)
                : new HttpUriRequestBase(method.name(), target);
      } else if (isHome && status > SEE_OTHER) {
        request = requests.whole(target);
      } else {
        // A browser goes on with GET after 301 and 302, and would succeed with the work not done.
        throw refusal(
            "answered %d, pointing to %s, and a %s does not follow that. Change url, or add %d to expectedStatuses"
                .formatted(status, origin(target), method, status));
      }
    }
  }

  private URI nextTarget(URI from, String location) throws BuiltInFailure {
    Optional<URI> next;
    try {
      next = HttpDefinition.parseUrl(URIUtils.resolve(from, location).toString());
    } catch (IllegalArgumentException e) {
      next = Optional.empty();
    }
    URI target =
        next.orElseThrow(() -> refusal("was redirected to something that is no HTTP address"));
    if (from.getScheme().equalsIgnoreCase("https")
        && !target.getScheme().equalsIgnoreCase("https")) {
      throw refusal("was redirected from HTTPS to " + origin(target));
    }
    return target;
  }

  private HttpAnswer send(HttpUriRequestBase request) throws BuiltInFailure {
    // A socket takes no notice of an interrupt.
    attempt.onStop(request::cancel);
    long start = System.nanoTime();
    try {
      HttpAnswer answer =
          transport.send(request, definition.timeouts(), () -> mayHaveArrived = true);
      long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
      Notes.write(
          attempt,
          "%s answered %d in %d ms\n".formatted(request.getMethod(), answer.status(), millis));
      return answer;
    } catch (AddressGuard.Refusal e) {
      throw refusal("failed: " + e.getMessage());
    } catch (IOException e) {
      throw passingFault("failed: " + Notes.about(e), null);
    }
  }

  private BuiltInFailure passingFault(String what, @Nullable Duration retryAfter) {
    if (mayHaveArrived && !definition.method().isIdempotent()) {
      return new BuiltInFailure(
          describe(what) + ". It may have taken effect, so only the job's retry sends it again",
          null,
          retryAfter);
    }
    return new BuiltInFailure(describe(what), FailureKind.TRANSIENT, retryAfter);
  }

  private BuiltInFailure refusal(String what) {
    return new BuiltInFailure(describe(what), FailureKind.BUSINESS);
  }

  /** With the address as it is written, which holds no secret's value. */
  private String describe(String what) {
    return definition.method() + " " + Wording.brief(definition.url()) + " " + what;
  }

  private void logBody(HttpAnswer answer) {
    if (answer.body() == null) {
      Notes.write(
          attempt,
          "The body is not kept: it has more than " + HttpAnswer.MOST_BODY_BYTES + " bytes\n");
    } else if (!answer.body().isEmpty()) {
      Notes.write(attempt, answer.body() + "\n");
    }
  }

  /** Without the path, which may be part of a secret. */
  private static String origin(URI url) {
    HttpHost host = URIUtils.extractHost(url);
    return host.toURI().toLowerCase(Locale.ROOT);
  }
}
