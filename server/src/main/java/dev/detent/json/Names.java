package dev.detent.json;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.util.regex.Pattern;

/** The names of jobs, triggers, JARs and namespaces. They stand in paths and in file names. */
public final class Names {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._-]*");
  private static final int LONGEST = 100;

  private Names() {}

  public static String check(String field, String name) {
    if (name.length() > LONGEST || !NAME.matcher(name).matches()) {
      throw Problem.takes(
          field,
          "1 to 100 letters, digits, dots, dashes and underscores, starting with a letter or digit",
          Wording.quote(name));
    }
    return name;
  }
}
