package dev.detent.builtin;

import jakarta.mail.MessagingException;
import jakarta.mail.Provider;
import jakarta.mail.Session;
import jakarta.mail.URLName;
import org.eclipse.angus.mail.smtp.SMTPTransport;

/** SMTP whose goodbye cannot fail a mail. Public, since a session makes it by reflection. */
public final class MailTransport extends SMTPTransport {
  static final Provider PROVIDER =
      new Provider(Provider.Type.TRANSPORT, "smtp", MailTransport.class.getName(), null, null);

  public MailTransport(Session session, URLName server) {
    super(session, server);
  }

  @Override
  public synchronized void close() {
    try {
      super.close();
    } catch (MessagingException e) {
      // The socket is closed all the same, and the server has said what became of the mail.
    }
  }
}
