package dev.detent.jar;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Which of a JAR's classes extend which, by their names in class files. */
final class ClassHierarchy {
  private static final String STATEFUL_JOB = "org/quartz/StatefulJob";

  /** Quartz and Spring come with jobs that only their own scheduler can supply. */
  private static final Pattern PLUMBING =
      Pattern.compile("org\\.(quartz\\.plugins|springframework\\.scheduling\\.quartz)\\..*");

  /** An annotation counts as a supertype, since Quartz's are inherited, from interfaces too. */
  private final Map<String, List<String>> subtypes = new HashMap<>();

  private final Set<String> known = new HashSet<>();
  private final Set<String> publicAndConcrete = new HashSet<>();
  private final Map<String, ClassAnnotations> annotations = new HashMap<>();

  /** Of two classes with one name the first counts, as on a class path. */
  void add(String path, ClassReader type) {
    String name = type.getClassName();
    // No class loader finds a class that lies anywhere but under its own name.
    if (!path.equals(name + ".class") || !known.add(name)) {
      return;
    }
    ClassAnnotations its = ClassAnnotations.of(type);
    Stream.of(Stream.ofNullable(type.getSuperName()), Stream.of(type.getInterfaces()), its.types())
        .flatMap(parents -> parents)
        .forEach(parent -> subtypes.computeIfAbsent(parent, unused -> new ArrayList<>()).add(name));
    if ((type.getAccess() & (ACC_PUBLIC | ACC_ABSTRACT)) == ACC_PUBLIC) {
      publicAndConcrete.add(name);
      if (its.suggestsJob()) {
        annotations.put(name.replace('/', '.'), its);
      }
    }
  }

  /** A class with both interfaces counts as a {@code jobs-api} job. */
  List<JobClass> jobClasses() {
    Set<String> modern = below("dev/detent/api/Job", "dev/detent/api/StreamingJob");
    Set<String> splitters = below("dev/detent/api/Splitter");
    Set<String> reducers = below("dev/detent/api/Reducer");
    Set<String> alone = below("org/quartz/DisallowConcurrentExecution", STATEFUL_JOB);
    Set<String> keeping = below("org/quartz/PersistJobDataAfterExecution", STATEFUL_JOB);
    Set<String> all = below("org/quartz/Job", "org/quartz/InterruptableJob", STATEFUL_JOB);
    all.addAll(modern);
    all.removeIf(PLUMBING.asMatchPredicate());
    return all.stream()
        .map(
            name -> {
              boolean usesApi = modern.contains(name);
              ClassAnnotations suggesting = annotations.get(name);
              return new JobClass(
                  name,
                  usesApi ? JobClass.Kind.JOBS_API : JobClass.Kind.QUARTZ,
                  usesApi && splitters.contains(name),
                  usesApi && reducers.contains(name),
                  alone.contains(name),
                  !usesApi && keeping.contains(name),
                  null,
                  suggesting == null ? null : suggesting.suggestedJob(name));
            })
        .toList();
  }

  @Nullable String lifecycle() {
    Set<String> found = below("dev/detent/api/Lifecycle");
    if (found.size() > 1) {
      throw Problem.invalid(
          "A JAR may have one class that implements dev.detent.api.Lifecycle, but this one has "
              + Wording.brief(String.join(", ", found)));
    }
    return found.stream().findFirst().orElse(null);
  }

  /** The public, concrete classes that descend from any of these, sorted. */
  private Set<String> below(String... supertypes) {
    Set<String> found = new HashSet<>();
    Deque<String> pending = new ArrayDeque<>(List.of(supertypes));
    while (!pending.isEmpty()) {
      for (String subtype : subtypes.getOrDefault(pending.pop(), List.of())) {
        if (found.add(subtype)) {
          pending.push(subtype);
        }
      }
    }
    return found.stream()
        .filter(publicAndConcrete::contains)
        .map(name -> name.replace('/', '.'))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
