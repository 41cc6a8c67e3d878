package dev.detent.cluster;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The words by which jobs choose nodes. Letter case and the spaces around a tag do not count. */
public final class Tags {
  static final int MOST = 20;
  private static final int LONGEST = 90;

  private Tags() {}

  /** Reads a list that is separated by commas. */
  public static List<String> parse(String field, String list) {
    List<String> tags = split(list).stream().map(tag -> check(field, tag)).distinct().toList();
    if (tags.size() > MOST) {
      throw Problem.takes(field, "up to " + MOST + " tags", tags.size());
    }
    return tags;
  }

  static List<String> split(String list) {
    return Arrays.stream(list.split(",")).filter(tag -> !tag.isBlank()).toList();
  }

  static String check(String field, String text) {
    String tag = text.strip().toLowerCase(Locale.ROOT);
    if (tag.isEmpty() || tag.length() > LONGEST || tag.contains(",") || tag.contains("\n")) {
      throw Problem.takes(
          field,
          "tags of 1 to " + LONGEST + " characters, each without a comma",
          Wording.quote(text));
    }
    return tag;
  }
}
