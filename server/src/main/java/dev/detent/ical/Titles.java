package dev.detent.ical;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What an event means, told by its title. The user's words count in any letter case and anywhere in
 * a title.
 */
public record Titles(List<String> ignore, List<String> off, List<String> work) {
  /** How holiday feeds title a make-up working day, unless a negation comes before it. */
  private static final Pattern WORK =
      Pattern.compile(
          "(?<![不止])(上班|[补補调調]班)|[(（\\[【]班[)）\\]】]|^班(\\s|$)"
              + "|(?<!non[- ]|not a |no )\\bwork(ing)?[- ]?(day|saturday|sunday)\\b",
          Pattern.CASE_INSENSITIVE);

  /** Where several events share a day, the earliest of these counts. */
  public enum Meaning {
    WORK,
    OFF,
    IGNORED
  }

  Meaning meaning(String title, Component event) {
    if (hasAny(title, ignore) || event.value("STATUS").equalsIgnoreCase("CANCELLED")) {
      return Meaning.IGNORED;
    }
    if (hasAny(title, off)) {
      return Meaning.OFF;
    }
    if (hasAny(title, work) || WORK.matcher(title).find()) {
      return Meaning.WORK;
    }
    // Google's feeds list days such as Halloween beside the public holidays, and mark them so.
    return event.value("DESCRIPTION").startsWith("Observance") ? Meaning.IGNORED : Meaning.OFF;
  }

  /** The user's words that no title has, which are likely mistyped. */
  Stream<String> unusedBy(Collection<String> titles) {
    return Stream.of(ignore, off, work)
        .flatMap(List::stream)
        .filter(word -> titles.stream().noneMatch(title -> hasAny(title, List.of(word))));
  }

  private static boolean hasAny(String title, List<String> words) {
    String lower = title.toLowerCase(Locale.ROOT);
    return words.stream().anyMatch(word -> lower.contains(word.toLowerCase(Locale.ROOT)));
  }
}
