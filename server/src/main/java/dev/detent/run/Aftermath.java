package dev.detent.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an attempt of a Quartz job does to its job. It is written together with the outcome.
 *
 * @param dataChanges JSON text: the entries of the job's data that are new, changed or removed
 * @param pausedTriggers by name
 */
public record Aftermath(long startedAt, @Nullable String dataChanges, List<String> pausedTriggers) {
  public static final Aftermath NONE = new Aftermath(0, null, List.of());

  public boolean isNone() {
    return dataChanges == null && pausedTriggers.isEmpty();
  }

  int size() {
    return dataChanges == null ? 0 : dataChanges.length();
  }
}
