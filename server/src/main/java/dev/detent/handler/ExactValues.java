package dev.detent.handler;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.deser.std.StdScalarDeserializer;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.detent.json.Durations;
import dev.detent.problem.Problem;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Reads a single param as a Java type, exactly or not at all. Jackson on its own would take 200 for
 * the byte -56, 1e999 for infinity, and 20270102 for a count of days since 1970.
 */
final class ExactValues {
  private record Reading(String takes, Function<String, ?> parse) {}

  private static final Map<Class<?>, Reading> READINGS = new HashMap<>();

  static {
    whole(Byte.MIN_VALUE, Byte.MAX_VALUE, BigDecimal::byteValueExact, byte.class, Byte.class);
    whole(Short.MIN_VALUE, Short.MAX_VALUE, BigDecimal::shortValueExact, short.class, Short.class);
    whole(
        Integer.MIN_VALUE, Integer.MAX_VALUE, BigDecimal::intValueExact, int.class, Integer.class);
    whole(Long.MIN_VALUE, Long.MAX_VALUE, BigDecimal::longValueExact, long.class, Long.class);
    add("a whole number", BigInteger::new, BigInteger.class);
    add("a number", text -> finite(new BigDecimal(text).floatValue()), float.class, Float.class);
    add("a number", text -> finite(new BigDecimal(text).doubleValue()), double.class, Double.class);
    add("a number", BigDecimal::new, BigDecimal.class);
    add("true or false", ExactValues::truth, boolean.class, Boolean.class);
    add("one character", ExactValues::character, char.class, Character.class);
    add("a date such as 2030-01-31", LocalDate::parse, LocalDate.class);
    add("a month such as 2030-01", YearMonth::parse, YearMonth.class);
    add("a time such as 02:30", LocalTime::parse, LocalTime.class);
    add("a date and time such as 2030-01-31T02:30:00", LocalDateTime::parse, LocalDateTime.class);
    String instant = "a date and time with its offset, such as 2030-01-31T02:30:00Z";
    add(instant, Instant::parse, Instant.class);
    add(instant, OffsetDateTime::parse, OffsetDateTime.class);
    add(instant, ZonedDateTime::parse, ZonedDateTime.class);
    add(
        "a duration such as 30s or 1h30m",
        text -> Durations.parse("", text, Duration.ZERO, Durations.LONGEST),
        Duration.class);
  }

  private ExactValues() {}

  static boolean reads(Class<?> type) {
    return READINGS.containsKey(type);
  }

  /** What a refusal says that the type takes. */
  static String takes(Class<?> type) {
    return requireNonNull(READINGS.get(type)).takes();
  }

  /** Empty unless the text is exactly a value of the type. */
  static Optional<Object> parse(String text, Class<?> type) {
    try {
      return Optional.of(requireNonNull(READINGS.get(type)).parse().apply(text));
    } catch (IllegalArgumentException | ArithmeticException | DateTimeParseException | Problem e) {
      return Optional.empty();
    }
  }

  static SimpleModule module() {
    SimpleModule module = new SimpleModule(ExactValues.class.getName());
    READINGS.keySet().forEach(type -> register(module, type));
    return module;
  }

  private static <T> void register(SimpleModule module, Class<T> type) {
    module.addDeserializer(
        type,
        new StdScalarDeserializer<T>(type) {
          @Override
          @SuppressWarnings("unchecked") // Class.cast refuses a box for its primitive type.
          public T deserialize(JsonParser parser, DeserializationContext context)
              throws IOException {
            return (T)
                Optional.ofNullable(parser.getValueAsString())
                    .flatMap(text -> parse(text, type))
                    .orElseThrow(() -> MismatchedInputException.from(parser, type, takes(type)));
          }
        });
  }

  private static void whole(
      long least, long most, Function<BigDecimal, ?> narrow, Class<?>... types) {
    add(
        "a whole number from " + least + " to " + most,
        text -> narrow.apply(new BigDecimal(text)),
        types);
  }

  private static void add(String takes, Function<String, ?> parse, Class<?>... types) {
    for (Class<?> type : types) {
      READINGS.put(type, new Reading(takes, parse));
    }
  }

  private static Number finite(Number value) {
    if (Double.isInfinite(value.doubleValue())) {
      throw new ArithmeticException("out of range");
    }
    return value;
  }

  private static char character(String text) {
    if (text.length() != 1) {
      throw new IllegalArgumentException(text);
    }
    return text.charAt(0);
  }

  private static boolean truth(String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException(text);
    }
    return Boolean.parseBoolean(text);
  }
}
