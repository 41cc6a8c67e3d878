package dev.detent.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.handler.RecordedAttempt;
import dev.detent.job.FailureKind;
import dev.detent.job.HandlerDefinition;
import dev.detent.job.HttpDefinition;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No link-local address here is connected to, or even looked up: they are all literals. */
class AddressGuardTest {
  private static final AddressGuard GUARD = new AddressGuard(AddressGuard::isLinkLocal);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "169.254.0.1",
        "169.254.255.255",
        "2851995649",
        "fe80::1",
        "[febf::1]",
        "::ffff:169.254.0.1",
        "::169.254.0.1",
        "64:ff9b::a9fe:1",
        "fd00:ec2::254"
      })
  void refusesALinkLocalAddressHoweverItIsSpelt(String literal) {
    assertThatThrownBy(() -> GUARD.resolve(literal)).isInstanceOf(AddressGuard.Refusal.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "127.0.0.1",
        "::1",
        "10.0.0.1",
        "169.253.255.255",
        "169.255.0.0",
        "2001:db8::a9fe:1"
      })
  void allowsTheRest(String literal) throws IOException {
    assertThat(GUARD.resolve(literal)).hasSize(1);
  }

  /** The rule is a stand-in, which takes the test's own server for a refused one after a while. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void theClientAsksItBeforeEachConnection(int allowed) throws IOException {
    try (MockSite site = new MockSite()) {
      HttpTransport transport =
          new HttpTransport(new AddressGuard(address -> site.requests.size() >= allowed));
      String handler = Json.text(Map.of("type", "http", "url", site.url("/302?Location=/200")));
      HttpDefinition definition =
          (HttpDefinition) HandlerDefinition.read(Fields.of(Json.parse(handler)));

      assertThatThrownBy(new HttpCall(definition, new RecordedAttempt("{}"), transport)::run)
          .hasMessageEndingWith("127.0.0.1 is refused")
          .isInstanceOfSatisfying(
              BuiltInFailure.class,
              refusal -> assertThat(refusal.kind()).isEqualTo(FailureKind.BUSINESS));
      assertThat(site.requests).hasSize(allowed);
    }
  }
}
