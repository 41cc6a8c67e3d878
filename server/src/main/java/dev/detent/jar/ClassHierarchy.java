package dev.detent.jar;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;

/** Which of a JAR's classes extend which, by their names in class files. */
final class ClassHierarchy {
  private final Map<String, List<String>> subtypes = new HashMap<>();
  private final Set<String> publicAndConcrete = new HashSet<>();

  void add(String path, ClassReader type) {
    String name = type.getClassName();
    // No class loader finds a class that lies anywhere but under its own name.
    if (!path.equals(name + ".class")) {
      return;
    }
    Stream.concat(Stream.ofNullable(type.getSuperName()), Stream.of(type.getInterfaces()))
        .forEach(parent -> subtypes.computeIfAbsent(parent, unused -> new ArrayList<>()).add(name));
    if ((type.getAccess() & (ACC_PUBLIC | ACC_ABSTRACT)) == ACC_PUBLIC) {
      publicAndConcrete.add(name);
    }
  }

  /** A class with both interfaces counts as a {@code jobs-api} job. */
  List<JobClass> jobClasses() {
    Map<String, JobClass.Kind> kinds = new TreeMap<>();
    implementing("org/quartz/Job", "org/quartz/InterruptableJob", "org/quartz/StatefulJob")
        .forEach(name -> kinds.put(name, JobClass.Kind.QUARTZ));
    implementing("dev/detent/api/Job", "dev/detent/api/StreamingJob")
        .forEach(name -> kinds.put(name, JobClass.Kind.JOBS_API));
    Set<String> splitters = implementing("dev/detent/api/Splitter").collect(Collectors.toSet());
    Set<String> reducers = implementing("dev/detent/api/Reducer").collect(Collectors.toSet());
    return kinds.entrySet().stream()
        .map(
            job -> {
              boolean usesApi = job.getValue() == JobClass.Kind.JOBS_API;
              return new JobClass(
                  job.getKey(),
                  job.getValue(),
                  usesApi && splitters.contains(job.getKey()),
                  usesApi && reducers.contains(job.getKey()));
            })
        .toList();
  }

  private Stream<String> implementing(String... interfaces) {
    Set<String> found = new HashSet<>();
    Deque<String> pending = new ArrayDeque<>(List.of(interfaces));
    while (!pending.isEmpty()) {
      for (String subtype : subtypes.getOrDefault(pending.pop(), List.of())) {
        if (found.add(subtype)) {
          pending.push(subtype);
        }
      }
    }
    return found.stream().filter(publicAndConcrete::contains).map(name -> name.replace('/', '.'));
  }
}
