package dev.detent.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import dev.detent.secret.SecretReferences;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.utils.URIUtils;
import org.apache.hc.core5.http.HttpHost;
import org.jspecify.annotations.Nullable;

/**
 * The handler {@code http}: one request.
 *
 * @param body text to send as it is, or an object or list to send as JSON
 * @param expectedStatuses empty for any 2xx
 */
public record HttpDefinition(
    String url,
    Method method,
    Map<String, String> headers,
    @Nullable JsonNode body,
    Optional<Login> login,
    List<Integer> expectedStatuses,
    Timeouts timeouts)
    implements HandlerDefinition {

  private static final int LONGEST_URL = 8_000;
  private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern HEADER_VALUE = Pattern.compile("[\\t -~]*");
  private static final Pattern OWN_HEADER =
      Pattern.compile("(?i)Content-Length|Transfer-Encoding|Connection|Idempotency-Key|Detent-.*");

  /** The values of {@code method}. */
  public enum Method {
    GET,
    HEAD,
    POST,
    PUT,
    PATCH,
    DELETE;

    /** Whether the same request twice does what it does once. */
    public boolean isIdempotent() {
      return this != POST && this != PATCH;
    }

    public boolean onlyReads() {
      return this == GET || this == HEAD;
    }
  }

  static HttpDefinition read(Fields fields) {
    HandlerFields.allowOnly(
        fields,
        List.of("method", "expectedStatuses", "connectTimeout", "responseTimeout"),
        List.of("url", "headers", "body", "username", "password"));
    Method method = fields.word("method", Method.class).orElse(Method.GET);
    return new HttpDefinition(
        readUrl(fields),
        method,
        readHeaders(fields),
        readBody(fields, method),
        Login.read(fields),
        readStatuses(fields),
        Timeouts.read(fields));
  }

  /**
   * A secret at the start stands as it is, so it can be a whole URL. Any other is percent-encoded.
   */
  public Optional<URI> target(UnaryOperator<String> secrets) {
    int start = SecretReferences.startsWithOne(url) ? url.indexOf('}') + 1 : 0;
    return parseUrl(
        SecretReferences.replace(url.substring(0, start), secrets).strip()
            + SecretReferences.replace(
                url.substring(start), name -> percentEncoded(secrets.apply(name))));
  }

  /** Empty unless it is an HTTP or HTTPS address with a host, and with no login in it. */
  public static Optional<URI> parseUrl(String text) {
    try {
      URI url = new URI(new URI(text).toASCIIString());
      // URI finds no host in a name with an underscore, which containers often have.
      HttpHost host = URIUtils.extractHost(url);
      boolean usable =
          host != null
              && host.getSchemeName().matches("https?")
              && url.isAbsolute()
              && !url.getRawAuthority().contains("@");
      return usable ? Optional.of(url) : Optional.empty();
    } catch (URISyntaxException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  public static String percentEncoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  public static boolean isHeaderValue(String text) {
    return HEADER_VALUE.matcher(text).matches();
  }

  public boolean expects(int status) {
    return expectedStatuses.isEmpty() ? status / 100 == 2 : expectedStatuses.contains(status);
  }

  @Override
  public ObjectNode toJson() {
    ObjectNode json =
        Json.object().put("type", "http").put("method", method.name()).put("url", url);
    headers.forEach((name, value) -> json.withObjectProperty("headers").put(name, value));
    if (body != null) {
      json.set("body", body);
    }
    login.ifPresent(given -> given.writeTo(json));
    expectedStatuses.forEach(status -> json.withArrayProperty("expectedStatuses").add(status));
    timeouts.writeTo(json);
    return json;
  }

  private static String readUrl(Fields fields) {
    String url = fields.text("url").orElseThrow(fields.missing("url")).strip();
    if (url.length() > LONGEST_URL) {
      throw Problem.takes(fields.path("url"), "up to " + LONGEST_URL + " characters", url.length());
    }
    String sample =
        (SecretReferences.startsWithOne(url) ? "http://host/" : "")
            + SecretReferences.replace(url, name -> "secret");
    if (parseUrl(sample).isEmpty()) {
      throw Problem.takes(
          fields.path("url"),
          "an http:// or https:// address, percent-encoded and without a login",
          Wording.quote(url.replaceFirst("//[^/]*@", "//***@")));
    }
    return url;
  }

  private static Map<String, String> readHeaders(Fields fields) {
    Map<String, String> headers =
        HandlerFields.texts(fields, "headers", HEADER_NAME, "header names, such as Content-Type");
    headers.forEach(
        (name, value) -> {
          String field = fields.path("headers") + "." + Wording.brief(name);
          if (OWN_HEADER.matcher(name).matches()) {
            throw Problem.invalid(field, "cannot be given: Detent sets it");
          }
          if (name.equalsIgnoreCase("Authorization") && fields.has("username")) {
            throw Problem.invalid(field, "cannot be given together with username");
          }
          if (!isHeaderValue(SecretReferences.replace(value, secret -> ""))) {
            throw Problem.takes(field, "one line of ASCII", Json.text(value));
          }
        });
    return headers;
  }

  private static @Nullable JsonNode readBody(Fields fields, Method method) {
    if (!fields.has("body")) {
      return null;
    }
    JsonNode body = fields.json().get("body");
    if (method.onlyReads()) {
      throw Problem.invalid(
          fields.path("body"), "cannot be sent with " + method + ". Give a method such as POST");
    }
    if (!body.isTextual() && !body.isContainerNode()) {
      throw Problem.takes(fields.path("body"), "text, an object or a list", body);
    }
    Params.checkNumbers(fields.path("body"), body);
    return body;
  }

  private static List<Integer> readStatuses(Fields fields) {
    if (!fields.has("expectedStatuses")) {
      return List.of();
    }
    JsonNode statuses = fields.json().get("expectedStatuses");
    if (!statuses.isArray()
        || statuses.isEmpty()
        || !statuses
            .valueStream()
            .allMatch(each -> each.isInt() && each.intValue() >= 200 && each.intValue() <= 599)) {
      throw Problem.takes(
          fields.path("expectedStatuses"), "a list of numbers from 200 to 599", statuses);
    }
    return statuses.valueStream().map(JsonNode::intValue).distinct().toList();
  }
}
