package dev.detent.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import jakarta.mail.Message;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailJobTest extends BuiltInFixture {
  private static final String PLAIN = ", \"security\": \"none\"";
  private static final String TAKEN = "250 taken";

  @AutoClose("stop")
  GreenMail first = greenMail(ServerSetup.PROTOCOL_SMTP);

  @Test
  void eachJobUsesItsOwnServerAndLoginAndNoParam() throws Exception {
    GreenMail second = greenMail(ServerSetup.PROTOCOL_SMTP);
    try {
      second.setUser("robot@example.com", "robot", "s3cr3t");
      store("smtp", "s3cr3t");
      define(mail(first.getSmtp().getPort()) + PLAIN);
      JsonNode run =
          run(
              "succeeded",
              "{\"params\": {\"recipient\": \"eve@example.com\", \"subject\": \"x\", \"mail.smtp.port\": 0}}");
      define(
          mail(second.getSmtp().getPort())
              + PLAIN
              + ", \"username\": \"robot\", \"password\": \"${secret:smtp}\", \"html\": true, \"cc\": [\"bob@example.com\"]");
      run("succeeded");

      assertThat(first.getReceivedMessages()).hasSize(1);
      MimeMessage mail = first.getReceivedMessages()[0];
      assertThat(mail.getSubject()).isEqualTo("Grüße 报表");
      assertThat(mail.getContent().toString().strip()).isEqualTo("Alles läuft");
      assertThat(((InternetAddress) mail.getFrom()[0]).getPersonal()).isEqualTo("Zoë");
      assertThat(mail.getRecipients(Message.RecipientType.TO))
          .containsExactly(new InternetAddress("ann@example.com"));
      assertThat(mail.getMessageID()).contains(run.get("id").textValue());
      assertThat(second.getReceivedMessages()).hasSize(2);
      assertThat(second.getReceivedMessages()[0].getContentType()).startsWith("text/html");

      store("smtp", "wrong");
      assertThat(errors(run("failed"))).singleElement().asString().contains("535");
    } finally {
      second.stop();
    }
  }

  @Test
  void nothingIsSentInTheClearOrToAServerThatIsNotTrusted() {
    GreenMail selfSigned = greenMail(ServerSetup.PROTOCOL_SMTPS);
    try {
      String once = "\"failures\": {\"transient\": {\"retries\": 0}}";
      define(mail(first.getSmtp().getPort()), once);
      assertThat(errors(run("failed"))).singleElement().asString().contains("STARTTLS");
      define(mail(selfSigned.getSmtps().getPort()) + ", \"security\": \"tls\"", once);
      assertThat(errors(run("failed"))).singleElement().asString().contains("certif");

      assertThat(first.getReceivedMessages()).isEmpty();
      assertThat(selfSigned.getReceivedMessages()).isEmpty();
    } finally {
      selfSigned.stop();
    }
  }

  /** Each kind of failure has another number of attempts here. */
  @ParameterizedTest
  @CsvSource({
    "MAIL, , 4",
    "RCPT, 451 later, 3",
    "RCPT, 550 unknown, 1",
    "., 554 spam, 1",
    "., , 2"
  })
  void onlyTheJobsRetryRepeatsAMailThatMayHaveArrived(String at, String reply, int attempts)
      throws IOException {
    try (ServerSocket server = listen()) {
      new Thread(() -> serve(server, at, reply)).start();
      define(
          mail(server.getLocalPort()) + PLAIN,
          "\"retry\": {\"attempts\": 2, \"backoff\": \"0s\"}",
          "\"failures\": {\"system\": {\"retries\": 2, \"delay\": \"0s\"}}");

      assertThat(errors(run("failed"))).hasSize(attempts);
    }
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "Elsewhere a reset can discard the reply")
  void aMailThatWasTakenIsSentThoughTheServerHangsUpAtOnce() throws IOException {
    try (ServerSocket server = listen()) {
      new Thread(() -> serve(server, ".", TAKEN)).start();
      define(mail(server.getLocalPort()) + PLAIN);

      // The reset races the client's goodbye.
      for (int mails = 0; mails < 5; mails++) {
        run("succeeded");
      }
    }
  }

  @Test
  void aSilentServerEndsAtTheTimeoutOrOnCancel() throws IOException {
    try (ServerSocket server = listen()) {
      define(mail(server.getLocalPort()) + PLAIN + ", \"responseTimeout\": \"1h\"");
      String id = api.trigger("job", "");
      try (Socket unused = server.accept()) {
        cancel(id);
      }

      define(mail(server.getLocalPort()) + PLAIN + ", \"responseTimeout\": \"100ms\"");
      assertThat(errors(run("failed"))).hasSize(4).allMatch(error -> error.contains("timed out"));
    }
  }

  static GreenMail greenMail(String protocol) {
    ServerSetup setup = new ServerSetup(0, "127.0.0.1", protocol);
    setup.setServerStartupTimeout(90_000);
    GreenMail server = new GreenMail(setup);
    server.start();
    return server;
  }

  static String mail(int port) {
    return """
        "type": "mail", "host": "127.0.0.1", "port": %d, "from": "Zoë <zoe@example.com>",
        "to": ["ann@example.com"], "subject": "Grüße 报表", "body": "Alles läuft"
        """
        .formatted(port);
  }

  private static ServerSocket listen() throws IOException {
    ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    server.setSoTimeout(90_000);
    return server;
  }

  /**
   * Agrees to everything up to one line, and then gives the reply, or with none hangs up. After
   * {@link #TAKEN} it resets the connection.
   */
  private static void serve(ServerSocket server, String at, String reply) {
    while (!server.isClosed()) {
      try (Socket client = server.accept()) {
        BufferedReader lines =
            new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
        PrintStream replies = new PrintStream(client.getOutputStream(), true, UTF_8);
        replies.print("220 ready\r\n");
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          if (line.startsWith(at)) {
            if (reply == null) {
              break;
            }
            client.setSoLinger(reply.equals(TAKEN), 0);
            replies.print(reply + "\r\n");
            if (reply.equals(TAKEN)) {
              break;
            }
          } else if (line.matches("(EHLO|MAIL|RCPT|RSET|NOOP|DATA|QUIT)\\b.*")) {
            replies.print(line.equals("DATA") ? "354 go on\r\n" : "250 fine\r\n");
          }
        }
      } catch (IOException e) {
        // The client has left, or the test is over.
      }
    }
  }
}
