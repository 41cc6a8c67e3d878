package dev.detent.secret;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.json.Json;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways in which a value commonly turns up in output. */
final class SecretForms {
  /** Anything shorter would be found all over innocent text. */
  static final int SHORTEST = 4;

  static final int SHORTEST_PART = 8;

  private static final int BASE64_GROUP_BYTES = 3;
  private static final Pattern ADDRESS = Pattern.compile("(?i)https?://[^/?]+(([^?#]*)[^#]*)");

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
        // As a char[] is serialised.
        new String(core.getBytes(UTF_16BE), UTF_8),
        Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
    Stream.of(core.lines().map(String::strip), insideBase64(core.getBytes(UTF_8)), paths(core))
        .flatMap(parts -> parts)
        .filter(part -> part.length() >= SHORTEST_PART)
        .forEach(forms::add);
    return forms;
  }

  /** A webhook's token is in its path, which a server's error repeats with or without the query. */
  private static Stream<String> paths(String value) {
    Matcher address = ADDRESS.matcher(value);
    return address.lookingAt() ? Stream.of(address.group(1), address.group(2)) : Stream.empty();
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
