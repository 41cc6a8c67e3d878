package dev.detent.params;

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
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Reads a single param as a Java type, exactly or not at all. Jackson on its own would take 200 for
 * the byte -56, 1e999 for infinity, and 20270102 for a count of days since 1970.
 */
public final class ExactValues {
  /**
   * One way to read a value.
   *
   * @param type its type in a JSON Schema
   * @param format its format there, which no other reading has
   */
  record Reading(String type, String format, String takes, Function<String, ?> reader) {
    Optional<Object> parse(String text) {
      try {
        return text.length() > LONGEST ? Optional.empty() : Optional.of(reader.apply(text));
      } catch (IllegalArgumentException | ArithmeticException | DateTimeException | Problem e) {
        return Optional.empty();
      }
    }
  }

  /** The time that a number takes to read grows with the square of its digits. */
  private static final int LONGEST = 2_000;

  private static final Map<Class<?>, Reading> READINGS = new HashMap<>();
  private static final Map<String, Reading> BY_FORMAT = new HashMap<>();

  static {
    whole(Byte.SIZE, BigDecimal::byteValueExact, byte.class, Byte.class);
    whole(Short.SIZE, BigDecimal::shortValueExact, short.class, Short.class);
    whole(Integer.SIZE, BigDecimal::intValueExact, int.class, Integer.class);
    whole(Long.SIZE, BigDecimal::longValueExact, long.class, Long.class);
    add(new Reading("integer", "big-integer", "a whole number", BigInteger::new), BigInteger.class);
    number("float", number -> finite(number.floatValue()), float.class, Float.class);
    number("double", number -> finite(number.doubleValue()), double.class, Double.class);
    number("decimal", number -> number, BigDecimal.class);
    add(
        new Reading("boolean", "boolean", "true or false", ExactValues::truth),
        boolean.class,
        Boolean.class);
    text("char", "one character", ExactValues::character, char.class, Character.class);
    text("date", "a date such as 2030-01-31", LocalDate::parse, LocalDate.class);
    text("year-month", "a month such as 2030-01", YearMonth::parse, YearMonth.class);
    text("time-local", "a time such as 02:30", LocalTime::parse, LocalTime.class);
    text(
        "date-time-local",
        "a date and time such as 2030-01-31T02:30:00",
        LocalDateTime::parse,
        LocalDateTime.class);
    String instant = "a date and time with its offset, such as 2030-01-31T02:30:00Z";
    text("date-time", instant, Instant::parse, Instant.class);
    text("date-time-offset", instant, OffsetDateTime::parse, OffsetDateTime.class);
    text("date-time-zoned", instant, ZonedDateTime::parse, ZonedDateTime.class);
    text(
        "duration",
        "a duration such as 30s or 1h30m",
        text -> Durations.parse("", text, Duration.ZERO, Durations.LONGEST),
        Duration.class);
  }

  private ExactValues() {}

  public static boolean reads(Class<?> type) {
    return READINGS.containsKey(type);
  }

  /** What a refusal says that the type takes. */
  public static String takes(Class<?> type) {
    return requireNonNull(READINGS.get(type)).takes();
  }

  /** Empty unless the text is exactly a value of the type. */
  public static Optional<Object> parse(String text, Class<?> type) {
    return requireNonNull(READINGS.get(type)).parse(text);
  }

  static Optional<Reading> of(Class<?> type) {
    return Optional.ofNullable(READINGS.get(type));
  }

  static Optional<Reading> withFormat(String format) {
    return Optional.ofNullable(BY_FORMAT.get(format));
  }

  public static SimpleModule module() {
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

  private static void whole(int bits, Function<BigDecimal, ?> narrow, Class<?>... types) {
    long least = -1L << (bits - 1);
    String takes = "a whole number from " + least + " to " + ~least;
    add(new Reading("integer", "int" + bits, takes, narrow.compose(BigDecimal::new)), types);
  }

  private static void number(String format, Function<BigDecimal, ?> narrow, Class<?>... types) {
    add(new Reading("number", format, "a number", narrow.compose(BigDecimal::new)), types);
  }

  private static void text(
      String format, String takes, Function<String, ?> reader, Class<?>... types) {
    add(new Reading("string", format, takes, reader), types);
  }

  private static void add(Reading reading, Class<?>... types) {
    BY_FORMAT.put(reading.format, reading);
    for (Class<?> type : types) {
      READINGS.put(type, reading);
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
