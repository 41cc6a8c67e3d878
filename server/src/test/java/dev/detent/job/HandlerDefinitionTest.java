package dev.detent.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.problem.Problem;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HandlerDefinitionTest {
  private static final Map<String, String> VALID =
      Map.of(
          "http", "{\"url\": \"https://my_service:8443/ü\"}",
          "command", "{\"shell\": \"true\"}",
          "mail",
              "{\"host\": \"::1\", \"from\": \"a@b\", \"to\": [\"c@d\"], \"subject\": \"s\", \"body\": \"b\"}",
          "file-watch", "{\"directory\": \"in\"}");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          http | "url": null | handler.url is required
          http | "url": "example.com" | handler.url takes an http://
          http | "url": "ftp://example.com" | handler.url takes an http://
          http | "url": "//example.com" | handler.url takes an http://
          http | "url": "http:///path" | handler.url takes an http://
          http | "url": "http://example.com:70000" | handler.url takes an http://
          http | "url": "http://example.com/a b" | handler.url takes an http://
          http | "url": "http://ann:hunter2@example.com" | handler.url takes an http://
          http | "method": "FETCH" | handler.method takes one of
          http | "header": {} | handler.header is not a known field. Did you mean "headers"?
          http | "headers": {"a b": "c"} | handler.headers takes header names
          http | "headers": {"a": "b\\nc: d"} | handler.headers.a takes one line of ASCII
          http | "headers": {"idempotency-key": "1"} | handler.headers.idempotency-key cannot be given
          http | "body": "x" | handler.body cannot be sent with GET
          http | "method": "POST", "body": [1e999999999] | handler.body takes decimal numbers
          http | "expectedStatuses": ["2xx"] | handler.expectedStatuses takes a list of numbers
          http | "expectedStatuses": [] | handler.expectedStatuses takes a list of numbers
          http | "responseTimeout": "0s" | handler.responseTimeout takes 100ms to 1d
          http | "username": "ann", "password": "hunter2" | handler.password takes a reference
          command | "args": ["true"] | handler takes one of args and shell, but got both
          command | "shell": null, "args": [] | handler.args takes a program
          command | "shell": null, "args": "ls -l" | handler.args takes a list
          command | "shell": "echo ${secret:a}" | handler.shell cannot refer to a secret: only env can
          command | "shell": "a\\u0000" | handler.shell cannot be passed
          command | "env": {"A;B": "c"} | handler.env takes names
          command | "env": {"DETENT_RUN_ID": "c"} | handler.env takes names
          mail | "host": "smtp.example.com:25" | handler.host takes a host's name
          mail | "to": [] | handler.to is required
          mail | "to": ["nobody"] | handler.to takes an address
          mail | "to": ["a@b, c@d"] | handler.to takes an address
          mail | "subject": "a\\r\\nBcc: e@f" | handler.subject takes one line
          mail | "body": "${secret:a}" | handler.body cannot refer to a secret
          mail | "password": "${secret:a}" | handler.username is required
          file-watch | "pattern": "[" | handler.pattern takes a file's name or a glob
          file-watch | "pattern": "in/*.csv" | handler.pattern takes a file's name or a glob
          """)
  void aBadSettingIsRefusedByName(String type, String fields, String refusal) {
    ObjectNode valid = ((ObjectNode) Json.parse(VALID.get(type))).put("type", type);
    assertThat(read(read(valid).toJson())).isEqualTo(read(valid));

    assertThatThrownBy(() -> read(valid.setAll((ObjectNode) Json.parse("{" + fields + "}"))))
        .isInstanceOf(Problem.class)
        .hasMessageStartingWith(refusal)
        .hasMessageNotContaining("hunter2");
  }

  private static HandlerDefinition read(ObjectNode handler) {
    return JobDefinition.read("job", Fields.of(Json.object().set("handler", handler))).handler();
  }
}
