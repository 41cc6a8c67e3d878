package dev.detent.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Fields;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UnsupportedEncodingException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What a mail says, and to whom. */
public record MailMessage(
    String from,
    List<String> to,
    List<String> cc,
    @Nullable String replyTo,
    String subject,
    String body,
    boolean html) {

  static final List<String> FIELDS =
      List.of("from", "to", "cc", "replyTo", "subject", "body", "html");
  private static final int MOST_RECIPIENTS = 100;

  static MailMessage read(Fields fields) {
    List<String> to = readAddresses(fields, "to");
    if (to.isEmpty()) {
      throw fields.missing("to").get();
    }
    return new MailMessage(
        readAddress(fields, "from").orElseThrow(fields.missing("from")),
        to,
        readAddresses(fields, "cc"),
        readAddress(fields, "replyTo").orElse(null),
        HandlerFields.line(fields, "subject").orElseThrow(fields.missing("subject")),
        fields.text("body").filter(text -> !text.isBlank()).orElseThrow(fields.missing("body")),
        fields.flag("html").orElse(false));
  }

  /** The address as a header has it, in ASCII. Empty if it is not one address. */
  public static Optional<String> encoded(String address) {
    try {
      InternetAddress parsed = new InternetAddress(address, true);
      return parsed.isGroup() || !StringUtils.isAsciiPrintable(parsed.getAddress())
          ? Optional.empty()
          : Optional.of(
              new InternetAddress(parsed.getAddress(), parsed.getPersonal(), UTF_8.name())
                  .toString());
    } catch (AddressException | UnsupportedEncodingException e) {
      return Optional.empty();
    }
  }

  void writeTo(ObjectNode handler) {
    handler.put("from", from);
    to.forEach(address -> handler.withArrayProperty("to").add(address));
    cc.forEach(address -> handler.withArrayProperty("cc").add(address));
    if (replyTo != null) {
      handler.put("replyTo", replyTo);
    }
    handler.put("subject", subject).put("body", body).put("html", html);
  }

  private static Optional<String> readAddress(Fields fields, String name) {
    return fields.text(name).map(address -> checked(fields.path(name), address));
  }

  private static List<String> readAddresses(Fields fields, String name) {
    return fields.texts(name, MOST_RECIPIENTS).stream()
        .map(address -> checked(fields.path(name), address))
        .toList();
  }

  private static String checked(String field, String address) {
    if (encoded(HandlerFields.checkLine(field, address)).isEmpty()) {
      throw Problem.takes(
          field,
          "an address such as ops@example.com or Ops <ops@example.com>",
          Wording.quote(address));
    }
    return address;
  }
}
