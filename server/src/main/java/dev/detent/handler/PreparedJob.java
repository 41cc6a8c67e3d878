package dev.detent.handler;

import static java.util.Objects.requireNonNull;

import dev.detent.problem.Problem;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** A job class whose reflection has been done once. */
sealed interface PreparedJob permits QuartzJob, ApiJob {
  /** Runs one attempt on a new instance, and gives the result that it set. */
  @Nullable Object run(AttemptContext attempt, JobScope scope) throws Throwable;

  static <T> Constructor<T> constructorOf(Class<T> type) {
    try {
      return type.getConstructor();
    } catch (NoSuchMethodException e) {
      throw Problem.invalid(
          "The job class " + type.getName() + " needs a public constructor without arguments");
    }
  }

  static <T> T newInstance(Constructor<T> constructor) throws Throwable {
    try {
      return constructor.newInstance();
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
