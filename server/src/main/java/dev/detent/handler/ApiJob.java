package dev.detent.handler;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.detent.api.Job;
import dev.detent.api.JobFailure;
import dev.detent.api.Reducer;
import dev.detent.api.Splitter;
import org.jspecify.annotations.Nullable;

/** A class that implements {@link Job}. */
final class ApiJob implements PreparedJob {
  private final Class<?> type;
  private final JobInstances instances;
  private final ParamsReader paramsReader;
  private final ObjectMapper mapper;

  ApiJob(Class<?> type, JobInstances instances, ObjectMapper mapper) {
    this.type = type;
    this.instances = instances;
    this.paramsReader = new ParamsReader(type, mapper);
    this.mapper = mapper;
  }

  @Override
  @SuppressWarnings("unchecked") // The params and results are of the types that the class declares.
  public @Nullable Object run(AttemptContext attempt, JobScope scope) throws Throwable {
    Record params = paramsReader.read(attempt.params());
    Object job = instances.next(type);
    ApiContext context =
        new ApiContext(attempt, new RunLogger(type.getName(), scope.log()), mapper);
    switch (attempt.task()) {
      case RUN -> ((Job<Record>) job).run(params, context);
      case SPLIT -> {
        if (!(job instanceof Splitter<?> splitter)) {
          throw JobFailure.business(
              "The job has shards.split, but its class does not implement dev.detent.api.Splitter");
        }
        return ((Splitter<Record>) splitter).split(params, context);
      }
      case REDUCE ->
          ((Reducer<Record, Object>) job).reduce(params, context.results(resultType()), context);
    }
    return context.result();
  }

  private JavaType resultType() {
    JavaType[] declared =
        mapper.getTypeFactory().findTypeParameters(mapper.constructType(type), Reducer.class);
    return declared.length == 2 ? declared[1] : mapper.constructType(Object.class);
  }
}
