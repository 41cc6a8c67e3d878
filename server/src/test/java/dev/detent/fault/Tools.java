package dev.detent.fault;

import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** The programs that faults need, beyond a JDK. */
record Tools(Path mysqld, String faketimeLibrary) {
  /** Skips the calling test if one is missing. With CI=true that is a failure. */
  static Tools find() {
    String mysqld = System.getenv("DETENT_TEST_MYSQLD");
    String library = System.getenv("DETENT_TEST_LIBFAKETIME");
    if (mysqld == null || library == null) {
      String why =
          "The fault tests DID NOT RUN: they need DETENT_TEST_MYSQLD and DETENT_TEST_LIBFAKETIME,"
              + " which scripts/test sets where it finds mysqld and faketime";
      if ("true".equals(System.getenv("CI"))) {
        throw new IllegalStateException(why);
      }
      System.err.println(why);
      Assumptions.abort(why);
    }
    return new Tools(Path.of(mysqld), library);
  }
}
