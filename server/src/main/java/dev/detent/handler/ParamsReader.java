package dev.detent.handler;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.api.Job;
import dev.detent.api.JobFailure;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills a job's params record, or fails with a message that names the field. */
final class ParamsReader {
  private final JavaType recordType;
  private final ObjectMapper mapper;
  private final ObjectReader reader;

  ParamsReader(Class<?> jobClass, ObjectMapper mapper) {
    JavaType[] declared =
        mapper.getTypeFactory().findTypeParameters(mapper.constructType(jobClass), Job.class);
    if (declared.length != 1 || !declared[0].isRecordType()) {
      throw Problem.invalid(
          "The job class %s must name the record that holds its params, as in: implements Job<NoParams>"
              .formatted(jobClass.getName()));
    }
    this.recordType = declared[0];
    this.mapper = mapper;
    this.reader = mapper.readerFor(recordType);
  }

  /** Bad params are a business failure, since another attempt would get the same ones. */
  Record read(ObjectNode params) throws IOException {
    try {
      return reader.readValue(params);
    } catch (JsonMappingException e) {
      // Only what the record's own constructor threw is of use to the job's author.
      Throwable cause = e instanceof ValueInstantiationException ? e.getCause() : null;
      String message = explain(e, params);
      throw cause == null ? JobFailure.business(message) : JobFailure.business(message, cause);
    }
  }

  /** Follows the failure's path through the params and through the types that they should fill. */
  private String explain(JsonMappingException failure, ObjectNode params) {
    String field = "params";
    JsonNode value = params;
    JavaType type = recordType;
    for (JsonMappingException.Reference step : failure.getPath()) {
      // An unknown key comes first: it is often the misspelling of a key that is missing.
      Optional<String> unknown = unknownKey(field, value, type);
      if (unknown.isPresent()) {
        return unknown.get();
      }
      String key = step.getFieldName();
      field += key == null ? "[" + step.getIndex() + "]" : "." + key;
      value = key == null ? value.path(step.getIndex()) : value.path(key);
      type = inner(type, key);
    }
    if (!(failure instanceof MismatchedInputException) && !ExactValues.reads(type.getRawClass())) {
      return field + " cannot be used: " + Wording.rootCause(failure);
    }
    return value.isMissingNode()
        ? field + " is required, and takes " + takes(type)
        : Problem.takes(field, takes(type), value).detail();
  }

  private static Optional<String> unknownKey(String field, JsonNode value, JavaType type) {
    if (!type.isRecordType()) {
      return Optional.empty();
    }
    List<String> known = components(type).map(RecordComponent::getName).toList();
    return value
        .propertyStream()
        .map(Map.Entry::getKey)
        .filter(key -> !known.contains(key))
        .findFirst()
        .map(
            key ->
                "%s.%s is not a param of this job.%s"
                    .formatted(field, Wording.brief(key), Wording.didYouMean(key, known)));
  }

  private JavaType inner(JavaType outer, @Nullable String key) {
    JavaType type =
        outer.isRecordType()
            ? components(outer)
                .filter(component -> component.getName().equals(key))
                .findFirst()
                .map(
                    component ->
                        mapper
                            .getTypeFactory()
                            .resolveMemberType(component.getGenericType(), outer.getBindings()))
                .orElse(outer)
            : requireNonNullElse(outer.getContentType(), outer);
    return type.isReferenceType() ? type.getReferencedType() : type;
  }

  private static Stream<RecordComponent> components(JavaType record) {
    return Stream.of(record.getRawClass().getRecordComponents());
  }

  private static String takes(JavaType type) {
    Class<?> raw = type.getRawClass();
    if (ExactValues.reads(raw)) {
      return ExactValues.takes(raw);
    } else if (raw.isEnum()) {
      return Stream.of(raw.getEnumConstants())
          .map(constant -> ((Enum<?>) constant).name())
          .collect(Collectors.joining(", ", "one of ", ""));
    } else if (type.isRecordType() || type.isMapLikeType()) {
      return "an object";
    } else if (type.isContainerType()) {
      return "a list";
    }
    return raw == String.class ? "text" : "a value of the type " + raw.getSimpleName();
  }
}
