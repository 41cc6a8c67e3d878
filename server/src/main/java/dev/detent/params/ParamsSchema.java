package dev.detent.params;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.detent.api.Job;
import dev.detent.json.Json;
import dev.detent.problem.Problem;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Describes a params record as a JSON Schema. It initialises no class, so none of a JAR's code
 * runs. What it cannot describe gets the empty schema, and is judged when the record is filled.
 */
public final class ParamsSchema {
  private static final int DEEPEST = 16;

  /** Records that hold each other many times over would give a schema of any size. */
  private static final int MOST_PARTS = 2_000;

  private static final Map<Class<?>, Class<?>> HELD_BY =
      Map.of(
          OptionalInt.class, int.class,
          OptionalLong.class, long.class,
          OptionalDouble.class, double.class);

  private final TypeFactory types;
  private final Deque<JavaType> enclosing = new ArrayDeque<>();
  private int parts;

  private ParamsSchema(TypeFactory types) {
    this.types = types;
  }

  /** The record that a {@code jobs-api} class names for its params, or a problem. */
  public static JavaType recordOf(Class<?> jobClass, ObjectMapper mapper) {
    JavaType[] declared =
        mapper.getTypeFactory().findTypeParameters(mapper.constructType(jobClass), Job.class);
    if (declared.length != 1 || !declared[0].isRecordType()) {
      throw Problem.invalid(
          "The job class %s must name the record that holds its params, as in: implements Job<NoParams>"
              .formatted(jobClass.getName()));
    }
    return declared[0];
  }

  public static ObjectNode of(JavaType record, ObjectMapper mapper) {
    return new ParamsSchema(mapper.getTypeFactory()).describe(record);
  }

  private ObjectNode describe(JavaType type) {
    ObjectNode schema = Json.object();
    if (++parts <= MOST_PARTS && enclosing.size() < DEEPEST && !enclosing.contains(type)) {
      enclosing.push(type);
      fill(schema, type);
      enclosing.pop();
    }
    return schema;
  }

  private void fill(ObjectNode schema, JavaType type) {
    Class<?> raw = type.getRawClass();
    Optional<ExactValues.Reading> reading = ExactValues.of(HELD_BY.getOrDefault(raw, raw));
    if (reading.isPresent()) {
      schema.put("type", reading.get().type()).put("format", reading.get().format());
    } else if (raw == String.class) {
      schema.put("type", "string");
    } else if (type.isReferenceType()) {
      schema.setAll(describe(type.getReferencedType()));
    } else if (raw.isEnum()) {
      // Asking for the constants themselves would initialise the class.
      Stream.of(raw.getDeclaredFields())
          .filter(Field::isEnumConstant)
          .map(Field::getName)
          .forEach(schema.put("type", "string").putArray("enum")::add);
    } else if (type.isRecordType()) {
      fillRecord(schema, type);
    } else if (type.isMapLikeType()) {
      schema.put("type", "object").set("additionalProperties", describe(type.getContentType()));
    } else if (type.isContainerType() && raw != byte[].class && raw != char[].class) {
      schema.put("type", "array").set("items", describe(type.getContentType()));
    }
  }

  private void fillRecord(ObjectNode schema, JavaType record) {
    ObjectNode properties = schema.put("type", "object").putObject("properties");
    ArrayNode required = schema.putArray("required");
    for (RecordComponent component : record.getRawClass().getRecordComponents()) {
      properties.set(
          component.getName(),
          describe(types.resolveMemberType(component.getGenericType(), record.getBindings())));
      if (!JobJson.isOptional(component.getType())) {
        required.add(component.getName());
      }
    }
    schema.put("additionalProperties", false);
  }
}
