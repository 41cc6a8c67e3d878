package dev.detent.testing;

import static dev.detent.testing.Patience.patiently;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/** Jobs that show what a shard is given, and that wait or fail as their params say. */
public final class ShardJobs {
  private static final String SOURCE =
      """
      package parts;

      import dev.detent.api.*;
      import java.nio.file.*;
      import java.util.*;
      import java.util.stream.*;

      public class Jobs {
        /** `waiting` and `failing` list shards, and count until the file `gate` exists. */
        public record Params(
            Optional<String> gate, Optional<List<Integer>> waiting, Optional<List<Integer>> failing,
            Optional<Boolean> business, Optional<String> text, Optional<Integer> items, Optional<Integer> sleep) {
          boolean isShut() {
            return gate.isEmpty() || !Files.exists(Path.of(gate.get()));
          }
        }

        public record Seen(int index, int count, String item, int earlierTries, int text) {}

        public record Slice(int number) {}

        public static class Part implements Job<Params> {
          public void run(Params params, JobContext context) throws Exception {
            Shard shard = context.shard();
            int tries = context.checkpoint(Integer.class).orElse(0);
            System.out.println("shard " + shard.index());
            Thread.sleep(params.sleep().orElse(0));
            if (params.waiting().orElse(List.of()).contains(shard.index())) {
              context.saveCheckpoint(tries + 1);
              context.progress(1, 2);
              while (params.isShut()) {
                Thread.sleep(10);
              }
            }
            if (params.failing().orElse(List.of()).contains(shard.index()) && params.isShut()) {
              context.saveCheckpoint(tries + 1);
              throw params.business().isPresent() ? JobFailure.business("no") : new IllegalStateException("no");
            }
            context.setResult(new Seen(
                shard.index(), shard.count(), shard.item().orElse(null), tries, params.text().orElse("").length()));
          }
        }

        /** The shard -1 stands for the split step, and -2 for the reduce step. */
        public static class Sum implements Job<Params>, Splitter<Params>, Reducer<Params, Long> {
          public List<?> split(Params params, JobContext context) {
            failIfListed(params, -1);
            return IntStream.rangeClosed(1, params.items().orElseThrow()).mapToObj(Slice::new).toList();
          }

          public void run(Params params, JobContext context) {
            failIfListed(params, context.shard().index());
            context.setResult(context.shardItem(Slice.class).number());
          }

          public void reduce(Params params, Stream<Result<Long>> results, JobContext context) {
            failIfListed(params, -2);
            long[] last = {-1};
            context.setResult(results.mapToLong(each -> {
              if (each.shard().index() <= last[0]) {
                throw new IllegalStateException("out of order");
              }
              last[0] = each.shard().index();
              return each.value();
            }).sum());
          }

          private static void failIfListed(Params params, int index) {
            if (params.failing().orElse(List.of()).contains(index) && params.isShut()) {
              throw new IllegalStateException("no");
            }
          }
        }

        /** Counts up, a batch at a time, until the gate opens. */
        public static class Counter implements StreamingJob<Params, Integer> {
          public List<Integer> fetch(Params params, JobContext context) {
            return params.isShut() ? List.of(context.checkpoint(Integer.class).orElse(0) + 1) : List.of();
          }

          public void process(Params params, List<Integer> batch, JobContext context) throws Exception {
            System.out.println("batch " + batch.get(0));
            Thread.sleep(20);
            context.saveCheckpoint(batch.get(0));
          }
        }
      }
      """;

  private static byte[] jar;

  private ShardJobs() {}

  /** To be uploaded as {@code parts}. */
  public static synchronized byte[] jar() {
    if (jar == null) {
      jar = JobJars.of(SOURCE);
    }
    return jar.clone();
  }

  /**
   * A definition of {@code Part}, {@code Sum} or {@code Counter}. The fields may use single quotes.
   */
  public static String definition(String type, String fields) {
    return json(
        "{'handler': {'type': 'jar', 'jar': 'parts', 'class': 'parts.Jobs$%s'}, %s}"
            .formatted(type, fields));
  }

  /** A request's body. The params may use single quotes. */
  public static String request(Path gate, String params) {
    return json(
        "{'params': {'gate': '%s'%s}}".formatted(gate, params.isEmpty() ? "" : ", " + params));
  }

  public static String noop(String fields) {
    return json("{'handler': {'type': 'noop'}, " + fields + "}");
  }

  public static String json(String withSingleQuotes) {
    return withSingleQuotes.replace('\'', '"');
  }

  /** A parent's shards, by index. */
  public static List<JsonNode> shards(ApiClient api, String parent) {
    return api.all("runs?parent=" + parent).stream()
        .filter(child -> child.hasNonNull("shard"))
        .sorted(Comparator.comparingInt(child -> child.at("/shard/index").intValue()))
        .toList();
  }

  /** Returns the parent once so many of its shards are in that state. */
  public static JsonNode awaitShards(ApiClient api, String parent, String state, int count) {
    return patiently()
        .until(
            () -> api.get("runs/" + parent).ok(),
            run -> run.at("/shards/" + state).asInt(-1) == count);
  }

  /** The most of the finished runs that were under way at one moment. */
  public static int mostAtOnce(List<JsonNode> runs) {
    TreeMap<Instant, Integer> changes = new TreeMap<>();
    for (JsonNode run : runs) {
      changes.merge(Instant.parse(run.get("startedAt").textValue()), 1, Integer::sum);
      changes.merge(Instant.parse(run.get("finishedAt").textValue()), -1, Integer::sum);
    }
    int most = 0;
    int now = 0;
    for (int change : changes.values()) {
      now += change;
      most = Math.max(most, now);
    }
    return most;
  }
}
