package dev.detent.builtin;

import dev.detent.handler.AttemptContext;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a request or a command is told about its attempt. */
final class RunFacts {
  private RunFacts() {}

  /** By the names of their headers, such as {@code Detent-Run-Id}. */
  static Map<String, String> of(AttemptContext attempt) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("Detent-Job", attempt.job());
    facts.put("Detent-Run-Id", attempt.runId());
    facts.put("Detent-Attempt", Integer.toString(attempt.attempt()));
    facts.put("Detent-Scheduled-At", attempt.scheduledAt().toString());
    AttemptContext.ShardPlace shard = attempt.shard();
    if (shard != null) {
      facts.put("Detent-Shard-Index", Integer.toString(shard.index()));
      facts.put("Detent-Shard-Count", Integer.toString(shard.count()));
      shard.itemText().ifPresent(item -> facts.put("Detent-Shard-Item", item));
    }
    return facts;
  }
}
