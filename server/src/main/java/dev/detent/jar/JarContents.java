package dev.detent.jar;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.json.Json;
import dev.detent.problem.Wording;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an upload found in a JAR.
 *
 * @param classes sorted by name
 * @param lifecycle the class with the JAR's start and stop hooks
 * @param ownLog4j whether its code sets Log4j up, and so keeps the Log4j in the JAR
 */
public record JarContents(List<JobClass> classes, @Nullable String lifecycle, boolean ownLog4j) {
  /** Takes what {@link Json#text} made of one. */
  public static JarContents parse(String stored) {
    JsonNode json = Json.parse(stored);
    return new JarContents(
        json.get("classes").valueStream().map(JobClass::read).toList(),
        json.get("lifecycle").textValue(),
        json.get("ownLog4j").asBoolean());
  }

  public Optional<JobClass> jobClass(String name) {
    return classes.stream().filter(job -> job.name().equals(name)).findFirst();
  }

  /** A sentence to append to the refusal of a class that is not there. */
  public String didYouMean(String name) {
    return Wording.didYouMean(name, classes.stream().map(JobClass::name).toList());
  }
}
