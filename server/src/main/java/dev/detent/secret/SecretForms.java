package dev.detent.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.json.Json;
import dev.detent.problem.Wording;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways in which a value commonly turns up in output. */
final class SecretForms {
  /** Anything shorter would be found all over innocent text. */
  static final int SHORTEST = 4;

  private static final int SHORTEST_PART = 8;
  private static final int BASE64_GROUP_BYTES = 3;

  private SecretForms() {}

  static Set<String> of(String value) {
    String core = value.strip();
    String quoted = Json.text(core);
    String inForm = URLEncoder.encode(core, UTF_8);
    Set<String> forms = new HashSet<>();
    Collections.addAll(
        forms,
        core,
        quoted.substring(1, quoted.length() - 1),
        inForm,
        inForm.replace("+", "%20"),
        Wording.brief(core),
        Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
    Stream.concat(core.lines().map(String::strip), insideBase64(core.getBytes(UTF_8)))
        .filter(part -> part.length() >= SHORTEST_PART)
        .forEach(forms::add);
    return forms;
  }

  /**
   * As in a Basic authorization: the characters that the value alone decides, for each place in a
   * group of three bytes at which it can start.
   */
  private static Stream<String> insideBase64(byte[] value) {
    return IntStream.range(0, BASE64_GROUP_BYTES)
        .mapToObj(
            before -> {
              int bytes = before + value.length;
              byte[] shifted = ByteBuffer.allocate(bytes).put(before, value).array();
              return Base64.getEncoder()
                  .encodeToString(shifted)
                  .substring((before * 8 + 5) / 6, bytes * 8 / 6);
            });
  }
}
