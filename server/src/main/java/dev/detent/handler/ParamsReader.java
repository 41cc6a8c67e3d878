package dev.detent.handler;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.api.JobFailure;
import dev.detent.params.ParamsCheck;
import dev.detent.params.ParamsSchema;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.io.IOException;
import java.util.stream.Collectors;

/** Fills a job's params record, or fails with a message that names the field. */
final class ParamsReader {
  private final JsonNode schema;
  private final ObjectReader reader;

  ParamsReader(Class<?> jobClass, ObjectMapper mapper) {
    JavaType record = ParamsSchema.recordOf(jobClass, mapper);
    this.schema = ParamsSchema.of(record, mapper);
    this.reader = mapper.readerFor(record);
  }

  /** Bad params are a business failure, since another attempt would get the same ones. */
  Record read(ObjectNode params) throws IOException {
    try {
      ParamsCheck.OF_FINAL_VALUES.check("params", schema, params);
      return reader.readValue(params);
    } catch (Problem refusal) {
      throw JobFailure.business(refusal.detail());
    } catch (JsonMappingException e) {
      String message = fieldOf(e) + " cannot be used: " + Wording.rootCause(e);
      // Only what the record's own constructor threw is of use to the job's author.
      Throwable cause = e instanceof ValueInstantiationException ? e.getCause() : null;
      throw cause == null ? JobFailure.business(message) : JobFailure.business(message, cause);
    }
  }

  private static String fieldOf(JsonMappingException failure) {
    return failure.getPath().stream()
        .map(
            step ->
                step.getFieldName() == null
                    ? "[" + step.getIndex() + "]"
                    : "." + step.getFieldName())
        .collect(Collectors.joining("", "params", ""));
  }
}
