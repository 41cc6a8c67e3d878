package dev.detent.jar;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.detent.api.SuggestedJob;
import dev.detent.json.Fields;
import dev.detent.json.Json;
import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A class's annotations, from its class file: reflection would initialise the enums in them. */
final class ClassAnnotations extends ClassVisitor {
  private static final String SUGGESTED_JOB = Type.getDescriptor(SuggestedJob.class);
  private static final Set<String> OF_THE_TRIGGER = Set.of("cron", "every", "zone");

  private final List<String> types = new ArrayList<>();
  private final Map<String, String> suggestion = new LinkedHashMap<>();

  private ClassAnnotations() {
    super(Opcodes.ASM9);
  }

  static ClassAnnotations of(ClassReader type) {
    ClassAnnotations annotations = new ClassAnnotations();
    type.accept(annotations, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    return annotations;
  }

  Stream<String> types() {
    return types.stream();
  }

  boolean suggestsJob() {
    return !suggestion.isEmpty();
  }

  ObjectNode suggestedJob(String className) {
    ObjectNode job = Json.object();
    ObjectNode trigger = Json.object();
    suggestion.forEach(
        (field, value) -> {
          if (!value.isEmpty() && !field.equals("with")) {
            (OF_THE_TRIGGER.contains(field) ? trigger : job).put(field, value);
          }
        });
    if (!trigger.isEmpty()) {
      job.putArray("triggers").add(trigger);
    }
    for (Map.Entry<String, JsonNode> other : otherFields(className).properties()) {
      if (job.replace(other.getKey(), other.getValue()) != null
          || other.getKey().equals("handler")) {
        throw Problem.takes(
            withOf(className), "fields that are not set already", Wording.quote(other.getKey()));
      }
    }
    return job;
  }

  @Override
  public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    types.add(Type.getType(descriptor).getInternalName());
    if (!descriptor.equals(SUGGESTED_JOB)) {
      return null;
    }
    return new AnnotationVisitor(api) {
      @Override
      public void visit(String name, Object value) {
        suggestion.put(name, value.toString());
      }
    };
  }

  private ObjectNode otherFields(String className) {
    String text = suggestion.getOrDefault("with", "");
    try {
      return Fields.of(Json.parse(text)).json();
    } catch (Problem unreadable) {
      throw Problem.takes(withOf(className), "a JSON object", text);
    }
  }

  private static String withOf(String className) {
    return "@SuggestedJob.with of " + className;
  }
}
