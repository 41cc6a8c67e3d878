package dev.detent.problem;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Pieces that refusals share. */
public final class Wording {
  private static final int LONGEST_QUOTE = 120;

  private static final int MOST_NAMED = 20;

  private Wording() {}

  /** Cuts a user's text to a length that a message can carry. */
  public static String brief(String text) {
    return StringUtils.abbreviate(text, LONGEST_QUOTE);
  }

  public static String quote(String text) {
    return '"' + brief(text) + '"';
  }

  /** The first of a list that may be long, and how many more there are. */
  public static String some(List<String> all) {
    String first = all.stream().limit(MOST_NAMED).collect(Collectors.joining(", "));
    return all.size() <= MOST_NAMED ? first : first + " and " + (all.size() - MOST_NAMED) + " more";
  }

  /** The known word that is the fewest edits away, whatever its letter case. */
  public static Optional<String> nearest(String typed, Collection<String> known) {
    String wanted = brief(typed).toLowerCase(Locale.ROOT);
    LevenshteinDistance edits = LevenshteinDistance.getDefaultInstance();
    return known.stream()
        .min(Comparator.comparing(word -> edits.apply(wanted, word.toLowerCase(Locale.ROOT))));
  }

  /** A sentence to append to a refusal, or nothing when no word is known. */
  public static String didYouMean(String typed, Collection<String> known) {
    return nearest(typed, known).map(word -> " Did you mean " + quote(word) + "?").orElse("");
  }

  /** What lies at the bottom of a chain of exceptions, on one line. */
  public static String rootCause(Throwable failure) {
    Throwable root = ExceptionUtils.getRootCause(failure);
    return StringUtils.normalizeSpace(requireNonNullElse(root.getMessage(), root.toString()));
  }
}
