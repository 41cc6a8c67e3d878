package dev.detent.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The definition that a job class suggests for itself. An upload with {@code ?createJobs=true}
 * creates that job unless one of its name exists. Empty text stands for the usual default.
 *
 * <pre>{@code
 * @SuggestedJob(name = "sales", cron = "30 2 * * *", zone = "Europe/Zurich")
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface SuggestedJob {
  /** The job's name. */
  String name();

  /** What the job is for. */
  String description() default "";

  /** The cron of its one trigger. */
  String cron() default "";

  /** The fixed rate of its one trigger, such as {@code 5m}. */
  String every() default "";

  /** The zone of that trigger. */
  String zone() default "";

  /** Any other fields of the definition, as a JSON object: {@code {"timeout": "30m"}}. */
  String with() default "";
}
