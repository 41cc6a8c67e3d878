package dev.detent.json;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Enum constants as users and the database spell them: {@code NODE_LOST} is {@code node-lost}. */
public final class Words {
  private Words() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static <E extends Enum<E>> E parse(String field, String word, Class<E> type) {
    for (E constant : type.getEnumConstants()) {
      if (of(constant).equalsIgnoreCase(word.strip())) {
        return constant;
      }
    }
    List<String> words = Arrays.stream(type.getEnumConstants()).map(Words::of).toList();
    throw Problem.takes(field, "one of " + String.join(", ", words), Wording.quote(word));
  }
}
