package dev.detent.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.handler.AttemptContext;
import dev.detent.problem.Wording;
import java.net.UnknownHostException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** What the handlers say in a run's log and errors. */
final class Notes {
  private Notes() {}

  static void write(AttemptContext attempt, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    attempt.log(bytes, 0, bytes.length);
  }

  /** The JDK may say no more of an unknown host than its name. */
  static String about(Exception networkFault) {
    boolean unknownHost = ExceptionUtils.getRootCause(networkFault) instanceof UnknownHostException;
    return (unknownHost ? "unknown host " : "") + Wording.rootCause(networkFault);
  }
}
