package dev.detent.job;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.json.Durations;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a job that bound its runs, cluster-wide.
 *
 * @param maxQueued null for the usual cap
 */
public record Limits(
    @Nullable Integer concurrency,
    @Nullable PerKey concurrencyPer,
    @Nullable Rate rate,
    @Nullable String mutex,
    @Nullable Integer maxQueued) {
  static final List<String> FIELDS =
      List.of("concurrency", "concurrencyPer", "rate", "mutex", "maxQueued");
  static final Limits NONE = new Limits(null, null, null, null, null);
  private static final int HIGHEST_CONCURRENCY = 100_000;
  private static final int USUAL_MAX_QUEUED = 1_000_000;

  /** So many runs at once for each value of a param. */
  public record PerKey(String param, int limit) {
    private static final int LONGEST_PARAM = 200;

    /** A slot's low bits say which param it was made from, since a job can be edited. */
    private static final long PARAM_BITS = 0xFFFF;

    private static PerKey read(Fields fields) {
      fields.allowOnly("param", "limit");
      String param = fields.text("param").orElseThrow(fields.missing("param"));
      if (param.isBlank() || param.length() > LONGEST_PARAM) {
        throw Problem.takes(
            fields.path("param"),
            "a key of the params, of 1 to " + LONGEST_PARAM + " characters",
            Wording.quote(param));
      }
      return new PerKey(param, fields.integer("limit", 1, HIGHEST_CONCURRENCY).orElse(1));
    }

    /** 42, 42.0 and "42" are one value. Runs that lack the param share a slot. */
    public long slot(JobName job, Params params) {
      JsonNode value = params.value(param);
      String text;
      if (value.isNumber()) {
        text = value.decimalValue().stripTrailingZeros().toPlainString();
      } else {
        text = value.isContainerNode() ? Json.sortedText(value) : value.asText("");
      }
      return (job.fingerprint("/" + param + "=" + text) & ~PARAM_BITS) | mark();
    }

    public boolean made(long slot) {
      return (slot & PARAM_BITS) == mark();
    }

    private long mark() {
      return Math.floorMod(param.hashCode(), (int) PARAM_BITS) + 1L;
    }
  }

  /** No more than so many starts in any stretch of that length. */
  public record Rate(int starts, Duration per) {
    private static Rate read(Fields fields) {
      fields.allowOnly("starts", "per");
      return new Rate(
          fields.integer("starts", 1, 1_000_000).orElseThrow(fields.missing("starts")),
          fields
              .duration("per", Duration.ofMillis(10), RetryPolicy.LONGEST_DELAY)
              .orElseThrow(fields.missing("per")));
    }
  }

  static Limits read(Fields job) {
    return new Limits(
        job.integer("concurrency", 1, HIGHEST_CONCURRENCY).orElse(null),
        job.object("concurrencyPer").map(PerKey::read).orElse(null),
        job.object("rate").map(Rate::read).orElse(null),
        job.name("mutex").orElse(null),
        job.integer("maxQueued", 1, 100 * USUAL_MAX_QUEUED).orElse(null));
  }

  Limits oneAtATime() {
    return new Limits(1, concurrencyPer, rate, mutex, maxQueued);
  }

  public int mostQueued() {
    return requireNonNullElse(maxQueued, USUAL_MAX_QUEUED);
  }

  void writeTo(ObjectNode job) {
    if (concurrency != null) {
      job.put("concurrency", concurrency);
    }
    if (concurrencyPer != null) {
      job.putObject("concurrencyPer")
          .put("param", concurrencyPer.param)
          .put("limit", concurrencyPer.limit);
    }
    if (rate != null) {
      job.putObject("rate").put("starts", rate.starts).put("per", Durations.format(rate.per));
    }
    if (mutex != null) {
      job.put("mutex", mutex);
    }
    if (maxQueued != null) {
      job.put("maxQueued", maxQueued);
    }
  }
}
