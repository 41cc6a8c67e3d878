package dev.detent.run;

import dev.detent.json.Words;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How much of each budget a run has used. Stored as, say, {@code node-loss=2}. */
public record RetriesSpent(Map<Budget, Integer> counts) {
  public static final RetriesSpent NONE = new RetriesSpent(Map.of());

  private static final Pattern ENTRY = Pattern.compile("([a-z-]+)=(\\d{1,9})");

  public int of(Budget budget) {
    return counts.getOrDefault(budget, 0);
  }

  public RetriesSpent plusOne(Budget budget) {
    Map<Budget, Integer> more = new TreeMap<>(counts);
    more.merge(budget, 1, Integer::sum);
    return new RetriesSpent(more);
  }

  @Nullable String format() {
    return counts.isEmpty()
        ? null
        : counts.entrySet().stream()
            .map(entry -> Words.of(entry.getKey()) + "=" + entry.getValue())
            .collect(Collectors.joining(" "));
  }

  static RetriesSpent parse(@Nullable String text) {
    if (text == null) {
      return NONE;
    }
    Map<Budget, Integer> counts = new TreeMap<>();
    for (Matcher entry = ENTRY.matcher(text); entry.find(); ) {
      for (Budget budget : Budget.values()) {
        if (Words.of(budget).equals(entry.group(1))) {
          counts.put(budget, Integer.parseInt(entry.group(2)));
        }
      }
    }
    return new RetriesSpent(counts);
  }
}
