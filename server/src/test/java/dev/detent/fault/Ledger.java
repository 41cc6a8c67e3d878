package dev.detent.fault;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/**
 * What the jobs say that they did, in a file that outlives every fault. Its times are {@link
 * System#nanoTime}, which all processes of a machine share and no wall clock moves.
 */
final class Ledger {
  static final long NEVER = Long.MAX_VALUE;

  /** A thawed node needs a moment to learn that it must stop its attempts. */
  private static final Duration TIME_TO_COME_ROUND = Duration.ofSeconds(3);

  /** One start of a job's code. Its last word is started, succeeded, failed or stopped. */
  record Entry(
      String runId, int attempt, long pid, long startedAt, long endedAt, String lastWord) {}

  private record Absence(long pid, long from, long until) {}

  private final Path file;
  private final Map<Long, Long> frozenSince = new ConcurrentHashMap<>();
  private final List<Absence> absences = new CopyOnWriteArrayList<>();

  Ledger(Path file) throws IOException {
    this.file = Files.createFile(file);
  }

  Path file() {
    return file;
  }

  /** Jobs that take their time end now, so that the audit need not wait for them. */
  void callClosingTime() throws IOException {
    Files.createFile(Path.of(file + ".closing"));
  }

  /** In the order of their starts. */
  List<Entry> entries() throws IOException {
    String text = Files.readString(file);
    List<Entry> entries = new ArrayList<>();
    Map<List<String>, Integer> open = new HashMap<>();
    for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
      List<String> words = List.of(line.split(" "));
      String word = words.get(0);
      long time = Long.parseLong(words.get(4));
      if (word.equals("started")) {
        open.put(words.subList(1, 4), entries.size());
        int attempt = Integer.parseInt(words.get(2));
        entries.add(
            new Entry(words.get(1), attempt, Long.parseLong(words.get(3)), time, NEVER, word));
      } else {
        int index = open.get(words.subList(1, 4));
        Entry start = entries.get(index);
        entries.set(
            index, new Entry(start.runId, start.attempt, start.pid, start.startedAt, time, word));
      }
    }
    return entries;
  }

  List<Entry> of(String runId) throws IOException {
    return entries().stream().filter(entry -> entry.runId.equals(runId)).toList();
  }

  void noteGone(long pid) {
    absences.add(new Absence(pid, System.nanoTime(), NEVER));
  }

  void noteFrozen(long pid) {
    frozenSince.put(pid, System.nanoTime());
  }

  void noteThawed(long pid) {
    absences.add(
        new Absence(
            pid, frozenSince.remove(pid), System.nanoTime() + TIME_TO_COME_ROUND.toNanos()));
  }

  /**
   * The entries that started while as many others as the limit were under way on nodes that could
   * stop them.
   *
   * @param holder entries with the same one count as one
   */
  List<Entry> overlapping(List<Entry> entries, int limit, Function<Entry, ?> holder) {
    List<Entry> overlapping = new ArrayList<>();
    List<Entry> underWay = new ArrayList<>();
    for (Entry entry :
        entries.stream().sorted(Comparator.comparingLong(Entry::startedAt)).toList()) {
      long now = entry.startedAt;
      underWay.removeIf(earlier -> earlier.endedAt <= now);
      if (isPresent(entry.pid, now)
          && underWay.stream()
                  .filter(earlier -> isPresent(earlier.pid, now))
                  .map(holder)
                  .filter(other -> !other.equals(holder.apply(entry)))
                  .distinct()
                  .count()
              >= limit) {
        overlapping.add(entry);
      }
      underWay.add(entry);
    }
    return overlapping;
  }

  private boolean isPresent(long pid, long time) {
    return absences.stream()
        .noneMatch(away -> away.pid == pid && away.from <= time && time < away.until);
  }
}
