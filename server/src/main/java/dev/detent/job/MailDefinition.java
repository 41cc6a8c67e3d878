package dev.detent.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.json.Words;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The handler {@code mail}: one message, and the SMTP server that is to take it. */
public record MailDefinition(
    String host,
    int port,
    Security security,
    Optional<Login> login,
    Timeouts timeouts,
    MailMessage message)
    implements HandlerDefinition {

  private static final Pattern HOST =
      Pattern.compile("[\\w.-]{1,253}|(\\p{XDigit}{0,4}:){2,7}\\p{XDigit}{0,4}");

  /** The values of {@code security}, each with its usual port. */
  public enum Security {
    STARTTLS(587),
    TLS(465),
    NONE(25);

    private final int port;

    Security(int port) {
      this.port = port;
    }
  }

  static MailDefinition read(Fields fields) {
    HandlerFields.allowOnly(
        fields,
        Stream.concat(
                Stream.of("host", "port", "security", "connectTimeout", "responseTimeout"),
                MailMessage.FIELDS.stream())
            .toList(),
        List.of("username", "password"));
    String host = fields.text("host").orElseThrow(fields.missing("host")).strip();
    if (!HOST.matcher(host).matches()) {
      throw Problem.takes(
          fields.path("host"), "a host's name or address, without a port", Wording.quote(host));
    }
    Security security = fields.word("security", Security.class).orElse(Security.STARTTLS);
    return new MailDefinition(
        host,
        fields.integer("port", 1, 65_535).orElse(security.port),
        security,
        Login.read(fields),
        Timeouts.read(fields),
        MailMessage.read(fields));
  }

  @Override
  public ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("type", "mail")
            .put("host", host)
            .put("port", port)
            .put("security", Words.of(security));
    login.ifPresent(given -> given.writeTo(json));
    message.writeTo(json);
    timeouts.writeTo(json);
    return json;
  }
}
