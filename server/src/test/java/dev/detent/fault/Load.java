package dev.detent.fault;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.json.Json;
import dev.detent.loop.Threads;
import dev.detent.testing.ApiClient;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Careful callers: each repeats its request, with its key and on any node, until it is accepted.
 */
final class Load implements AutoCloseable {
  /** Enough that some are left when others hang on a frozen node. */
  private static final int CALLERS = 48;

  private static final int LARGEST_BATCH = 12;
  private static final Duration BEFORE_REPEATING = Duration.ofMillis(250);
  private static final Duration TIME_TO_FINISH = Duration.ofMinutes(5);

  private record Request(String path, String key, String body) {}

  private final Testbed bed;
  private final Random random;
  private final int leastRuns;
  private final long nanosPerRun;
  private final ExecutorService callers =
      Executors.newFixedThreadPool(CALLERS, Threads.named("caller"));
  private final CompletableFuture<Void> issuing;
  private final Queue<String> accepted = new ConcurrentLinkedQueue<>();
  private final Queue<String> wrongAnswers = new ConcurrentLinkedQueue<>();
  private final AtomicLong repeats = new AtomicLong();
  private volatile boolean finishing;

  /** Keeps this pace until it is finished, however many runs that makes. */
  Load(Testbed bed, long seed, int leastRuns, Duration spreadOver) {
    this.bed = bed;
    this.random = new Random(seed);
    this.leastRuns = leastRuns;
    this.nanosPerRun = spreadOver.toNanos() / leastRuns;
    this.issuing =
        CompletableFuture.runAsync(
            this::issue, task -> Threads.named("load").newThread(task).start());
  }

  /** Sends what is missing at once, and returns when everything was accepted. */
  void finish() throws InterruptedException {
    finishing = true;
    issuing.join();
    callers.shutdown();
    if (!callers.awaitTermination(TIME_TO_FINISH.toSeconds(), TimeUnit.SECONDS)) {
      wrongAnswers.add("Some requests were never accepted");
    }
  }

  /** The ids of the runs. */
  List<String> accepted() {
    return List.copyOf(accepted);
  }

  List<String> wrongAnswers() {
    return List.copyOf(wrongAnswers);
  }

  long repeats() {
    return repeats.get();
  }

  @Override
  public void close() {
    finishing = true;
    callers.shutdownNow();
  }

  private void issue() {
    long startedAt = System.nanoTime();
    for (int runs = 0; runs < leastRuns || !finishing; ) {
      if (!finishing) {
        LockSupport.parkNanos(startedAt + runs * nanosPerRun - System.nanoTime());
      }
      Work work = Work.pick(random);
      int size = random.nextBoolean() ? 1 : random.nextInt(2, LARGEST_BATCH + 1);
      List<?> bodies =
          Stream.generate(() -> Map.of("params", work.params(random))).limit(size).toList();
      Request request =
          new Request(
              "jobs/" + work.job() + (size == 1 ? "/trigger" : "/trigger-batch"),
              "key-" + runs,
              Json.text(size == 1 ? bodies.get(0) : Map.of("runs", bodies)));
      Random choices = new Random(random.nextLong());
      callers.execute(() -> call(request, choices));
      runs += size;
    }
  }

  private void call(Request request, Random choices) {
    List<String> ids = sendUntilAnswered(request, choices);
    accepted.addAll(ids);
    // As a caller would who lost the answer.
    if (choices.nextInt(20) == 0 && !sendUntilAnswered(request, choices).equals(ids)) {
      wrongAnswers.add(request.key + " gave other runs when it was repeated");
    }
  }

  private List<String> sendUntilAnswered(Request request, Random choices) {
    while (!Thread.currentThread().isInterrupted()) {
      ApiClient api = bed.hosts().get(choices.nextInt(bed.hosts().size())).api();
      try {
        ApiClient.Answer answer =
            api.with("Idempotency-Key", request.key).post(request.path, request.body);
        if (answer.status() == 202) {
          JsonNode json = answer.json();
          return json.has("ids")
              ? json.get("ids").valueStream().map(JsonNode::textValue).toList()
              : List.of(json.get("id").textValue());
        }
        if (answer.status() != 503 || answer.header("Retry-After") == null) {
          wrongAnswers.add(request.key + " got " + answer.status() + " " + answer.text());
        }
      } catch (UncheckedIOException e) {
        // The node is gone, perhaps after it committed.
      }
      repeats.incrementAndGet();
      LockSupport.parkNanos(BEFORE_REPEATING.toNanos());
    }
    return List.of();
  }
}
