package dev.detent.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.job.JobData;
import dev.detent.json.Json;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;

class SecretMaskTest {
  private static final String VALUE = "pä55 \"word\"/+&=";

  @Property(seed = "6", tries = 500)
  void theOutputIsTheSameWhereverTheWritesAreCut(
      @ForAll @Size(min = 1, max = 3)
          List<@Chars({'a', 'é'}) @StringLength(min = 4, max = 7) String> values,
      @ForAll @Chars({'a', 'é', 'x'}) @StringLength(max = 200) String text,
      @ForAll @Size(min = 1, max = 5) List<@IntRange(min = 1, max = 9) Integer> pieces) {
    SecretMask mask = maskOf(values.toArray(String[]::new));
    MaskFilter filter = new MaskFilter(mask);
    byte[] bytes = text.getBytes(UTF_8);
    ByteArrayOutputStream shown = new ByteArrayOutputStream();
    for (int start = 0, piece = 0; start < bytes.length; piece++) {
      int length = Math.min(pieces.get(piece % pieces.size()), bytes.length - start);
      shown.writeBytes(filter.next(bytes, start, length));
      start += length;
    }
    shown.writeBytes(filter.finish());

    assertThat(shown.toString(UTF_8)).isEqualTo(mask.apply(text)).doesNotContain(values);
    assertThat(mask.apply(text).replace("*", "")).isEqualTo(withoutAny(values, text));
  }

  @Test
  void onlyWhatMayStartAValueIsHeldBack() {
    byte[] line = "the word is hunt".getBytes(UTF_8);
    MaskFilter filter = new MaskFilter(maskOf("hunter2"));

    assertThat(filter.next(line, 0, line.length)).asString(UTF_8).isEqualTo("the word is ");
    assertThat(filter.finish()).asString(UTF_8).isEqualTo("hunt");
  }

  @Test
  void masksTheUsualEncodings() {
    SecretMask mask = maskOf(VALUE + "\n");

    assertThat(mask.apply("<" + VALUE + ">")).isEqualTo("<***>");
    assertThat(mask.apply(Json.text(VALUE))).isEqualTo("\"***\"");
    assertThat(mask.apply("?key=" + URLEncoder.encode(VALUE, UTF_8))).isEqualTo("?key=***");
    for (String user : List.of("a:", "ab:", "abc:")) {
      String basic = Base64.getEncoder().encodeToString((user + VALUE).getBytes(UTF_8));
      assertThat(mask.apply(basic)).matches(".{3,6}\\*\\*\\*.{0,3}");
    }
  }

  @Test
  void masksEachLineOfAValueAndWhatARefusalQuotesOfIt() {
    String key = "k3y".repeat(60);

    assertThat(
            maskOf("{\n  first-line\r\n  second-line\n}").apply("{ 1 first-line 2 second-line }"))
        .isEqualTo("{ 1 *** 2 *** }");
    assertThat(maskOf(key).apply(Wording.quote(key))).isEqualTo("\"***\"");
  }

  @Property(seed = "6", tries = 100)
  void masksWhatIsLeftOfAValueThatARefusalCutShort(
      @ForAll @IntRange(max = 100) int before, @ForAll @IntRange(min = 1, max = 9) int piece) {
    String key = "k3y..\"".repeat(40);
    String start = "x".repeat(before);
    String refusal = Problem.takes("key", "an object", Json.text(start + key)).detail();
    MaskFilter filter = new MaskFilter(maskOf(key));
    byte[] bytes = refusal.getBytes(UTF_8);
    ByteArrayOutputStream shown = new ByteArrayOutputStream();
    for (int at = 0; at < bytes.length; at += piece) {
      shown.writeBytes(filter.next(bytes, at, Math.min(piece, bytes.length - at)));
    }
    shown.writeBytes(filter.finish());

    assertThat(shown.toString(UTF_8))
        .isEqualTo(maskOf(key).apply(refusal))
        .endsWith("but got \"" + start + "***");
  }

  @Test
  void masksThePathOfAnAddressAsItsServerRepeatsIt() {
    SecretMask mask =
        maskOf("https://chat.example.com/hooks/Zx81kQ?key=77", "http://example.com/v1");

    assertThat(mask.apply("Cannot POST /hooks/Zx81kQ, /hooks/Zx81kQ?key=77 or /v1"))
        .isEqualTo("Cannot POST ***, *** or /v1");
  }

  @Test
  void aJobsDataIsNotKeptWithAValueAsCharacters() {
    ObjectNode data = Json.object();
    data.putObject("password")
        .put(JobData.SHOWN, "[C@1")
        .put(
            JobData.SERIALISED,
            Base64.getEncoder().encodeToString(SerializationUtils.serialize(VALUE.toCharArray())));

    assertThat(JobData.withholdSecrets(data, maskOf(VALUE))).containsExactly("password");
  }

  @Test
  void jsonStaysJsonAndTheRestOfItStaysExact() {
    JsonNode result =
        Json.parse("{\"918273\": [918273, 10.50, true, null, \"pin 918273\", \"\\ud800\"]}");

    assertThat(maskOf("918273", "true").apply(result))
        .isEqualTo(Json.parse("{\"***\": [\"***\", 10.50, true, null, \"pin ***\", \"\\ud800\"]}"));
  }

  private static SecretMask maskOf(String... values) {
    SecretMask mask = new SecretMask();
    Stream.of(values).forEach(mask::add);
    return mask;
  }

  private static String withoutAny(List<String> values, String text) {
    char[] kept = text.toCharArray();
    for (String value : values) {
      for (int at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
        Arrays.fill(kept, at, at + value.length(), '*');
      }
    }
    return new String(kept).replace("*", "");
  }
}
