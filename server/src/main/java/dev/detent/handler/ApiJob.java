package dev.detent.handler;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.detent.api.Job;
import dev.detent.api.JobContext;
import java.lang.reflect.Constructor;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A class that implements {@link Job}. */
final class ApiJob implements PreparedJob {
  private final Constructor<?> constructor;
  private final ParamsReader paramsReader;
  private final String loggerName;

  ApiJob(Class<?> type, ObjectMapper mapper) {
    this.constructor = PreparedJob.constructorOf(type);
    this.paramsReader = new ParamsReader(type, mapper);
    this.loggerName = type.getName();
  }

  @Override
  public @Nullable Object run(AttemptContext attempt, JobScope scope) throws Throwable {
    Record params = paramsReader.read(attempt.params());
    @SuppressWarnings("unchecked") // The params are of the type that the class declares.
    Job<Record> job = (Job<Record>) PreparedJob.newInstance(constructor);
    ApiContext context = new ApiContext(attempt, new RunLogger(loggerName, scope.log()));
    job.run(params, context);
    return context.result;
  }

  private static final class ApiContext implements JobContext {
    private final AttemptContext attempt;
    private final System.Logger logger;
    private volatile @Nullable Object result;

    ApiContext(AttemptContext attempt, System.Logger logger) {
      this.attempt = attempt;
      this.logger = logger;
    }

    @Override
    public String runId() {
      return attempt.runId();
    }

    @Override
    public int attempt() {
      return attempt.attempt();
    }

    @Override
    public Instant scheduledAt() {
      return attempt.scheduledAt();
    }

    @Override
    public long fencingNumber() {
      return attempt.attempt();
    }

    @Override
    public System.Logger logger() {
      return logger;
    }

    @Override
    public boolean isCancelled() {
      return attempt.isStopRequested();
    }

    @Override
    public void heartbeat() {
      attempt.heartbeat();
    }

    @Override
    public void setResult(@Nullable Object result) {
      this.result = result;
    }
  }
}
