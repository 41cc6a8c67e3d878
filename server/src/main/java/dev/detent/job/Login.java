package dev.detent.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Fields;
import dev.detent.problem.Problem;
import dev.detent.secret.SecretReferences;
import java.util.Optional;

/**
 * A handler's {@code username} and {@code password}.
 *
 * @param password a reference to a secret, since everybody who sees the job sees its definition
 */
public record Login(String username, String password) {
  static Optional<Login> read(Fields handler) {
    if (!handler.has("username") && !handler.has("password")) {
      return Optional.empty();
    }
    String username =
        HandlerFields.line(handler, "username").orElseThrow(handler.missing("username"));
    String password = handler.json().path("password").asText();
    if (!SecretReferences.isOne(password)) {
      throw Problem.takes(
          handler.path("password"),
          "a reference such as ${secret:NAME}",
          handler.has("password") ? "something else, which is not repeated here" : "nothing");
    }
    return Optional.of(new Login(username, password));
  }

  void writeTo(ObjectNode handler) {
    handler.put("username", username).put("password", password);
  }
}
