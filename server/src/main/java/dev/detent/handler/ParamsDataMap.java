package dev.detent.handler;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.json.Json;
import dev.detent.params.ExactValues;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.quartz.JobDataMap;

/**
 * Params as Quartz's data map. Quartz's own getters want the very class that was put in, which JSON
 * cannot promise: 5 is no {@code Long}. These convert wherever nothing is lost.
 */
final class ParamsDataMap extends JobDataMap {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_PLAIN_SCALE = 100;

  static ParamsDataMap of(AttemptContext attempt) {
    ParamsDataMap map = new ParamsDataMap();
    attempt.params().forEachEntry((key, value) -> map.put(key, toJava(value)));
    map.put("detent.runId", attempt.runId());
    map.put("detent.attempt", Integer.toString(attempt.attempt()));
    AttemptContext.ShardPlace shard = attempt.shard();
    if (shard != null) {
      map.put("detent.shardIndex", Integer.toString(shard.index()));
      map.put("detent.shardCount", Integer.toString(shard.count()));
      shard.itemText().ifPresent(item -> map.put("detent.shardItem", item));
    }
    return map;
  }

  ParamsDataMap copy() {
    ParamsDataMap copy = new ParamsDataMap();
    copy.putAll(this);
    return copy;
  }

  /** For a type that {@link ExactValues} reads. Fails as Quartz does, but names the key. */
  Object getAs(String key, Class<?> type) {
    Object value = get(key);
    String text = value == null ? "" : textOf(value);
    return ExactValues.parse(text, type)
        .orElseThrow(
            () ->
                new ClassCastException(
                    Problem.takes(
                            "params." + key,
                            ExactValues.takes(type),
                            value == null ? "nothing" : Wording.quote(text))
                        .detail()));
  }

  @Override
  public @Nullable String getString(String key) {
    Object value = get(key);
    return value == null ? null : textOf(value);
  }

  /** As in Quartz, a key that is not there is false. */
  @Override
  public boolean getBoolean(String key) {
    return get(key) != null && (Boolean) getAs(key, Boolean.class);
  }

  @Override
  public boolean getBooleanValueFromString(String key) {
    return getBoolean(key);
  }

  @Override
  public Boolean getBooleanFromString(String key) {
    return getBoolean(key);
  }

  @Override
  public int getInt(String key) {
    return (Integer) getAs(key, Integer.class);
  }

  @Override
  public int getIntFromString(String key) {
    return getInt(key);
  }

  @Override
  public Integer getIntegerFromString(String key) {
    return getInt(key);
  }

  @Override
  public long getLong(String key) {
    return (Long) getAs(key, Long.class);
  }

  @Override
  public long getLongValueFromString(String key) {
    return getLong(key);
  }

  @Override
  public Long getLongFromString(String key) {
    return getLong(key);
  }

  @Override
  public float getFloat(String key) {
    return (Float) getAs(key, Float.class);
  }

  @Override
  public float getFloatValueFromString(String key) {
    return getFloat(key);
  }

  @Override
  public Float getFloatFromString(String key) {
    return getFloat(key);
  }

  @Override
  public double getDouble(String key) {
    return (Double) getAs(key, Double.class);
  }

  @Override
  public double getDoubleValueFromString(String key) {
    return getDouble(key);
  }

  @Override
  public Double getDoubleFromString(String key) {
    return getDouble(key);
  }

  private static String textOf(Object value) {
    if (value instanceof BigDecimal number && Math.abs(number.scale()) <= LONGEST_PLAIN_SCALE) {
      return number.toPlainString();
    }
    return value instanceof Map || value instanceof List ? Json.text(value) : value.toString();
  }

  private static @Nullable Object toJava(JsonNode value) {
    return switch (value.getNodeType()) {
      case NULL, MISSING -> null;
      case BOOLEAN -> value.booleanValue();
      case NUMBER -> value.numberValue();
      case STRING, BINARY, POJO -> value.asText();
      case ARRAY ->
          value
              .valueStream()
              .map(ParamsDataMap::toJava)
              .collect(Collectors.toCollection(ArrayList::new));
      case OBJECT -> {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        value.forEachEntry((key, member) -> members.put(key, toJava(member)));
        yield members;
      }
    };
  }
}
