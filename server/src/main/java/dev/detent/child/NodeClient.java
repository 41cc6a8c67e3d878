package dev.detent.child;

import dev.detent.loop.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The child's end: it asks the node, hears its stop, and ends the JVM when the node is gone. */
final class NodeClient {
  private static final Duration TICK = Duration.ofMillis(40);

  private final Link link;
  private final AtomicInteger ids = new AtomicInteger();
  private final Map<Integer, CompletableFuture<Link.Message>> awaited = new ConcurrentHashMap<>();
  private final Map<String, List<?>> unsent = new ConcurrentHashMap<>();
  private final CompletableFuture<Void> stop = new CompletableFuture<>();
  private final AtomicLong silentNanos = new AtomicLong();
  private volatile boolean reported;

  NodeClient(Link link) {
    this.link = link;
    Threads.named("link-reader").newThread(this::listen).start();
    Threads.named("link-clock").newThread(this::tick).start();
  }

  CompletableFuture<Void> stop() {
    return stop;
  }

  /** Gives the node's answer, when it comes. */
  CompletableFuture<Link.Message> ask(Link.Kind kind, @Nullable Object value) {
    int id = ids.incrementAndGet();
    CompletableFuture<Link.Message> answer = new CompletableFuture<>();
    awaited.put(id, answer);
    link.send(kind, id, value);
    return answer;
  }

  /** For a call that is made often, and of which only the latest counts. */
  void mention(String method, List<?> call) {
    unsent.put(method, call);
  }

  /** Returns once the node has it. From then on the node alone times the JVM. */
  void report(Link.Kind kind, @Nullable Object ending) {
    sendMentions();
    ask(kind, ending).join();
    reported = true;
  }

  private synchronized void sendMentions() {
    unsent.keySet().forEach(method -> link.send(Link.Kind.CALL, 0, unsent.remove(method)));
  }

  private void listen() {
    try {
      while (true) {
        Link.Message message = link.receive();
        silentNanos.set(0);
        if (message.kind() == Link.Kind.STOP) {
          stop.complete(null);
        }
        Optional.ofNullable(awaited.remove(message.id()))
            .ifPresent(answer -> answer.complete(message));
      }
    } catch (IOException e) {
      giveUp();
    }
  }

  private void tick() {
    while (!reported) {
      long before = System.nanoTime();
      LockSupport.parkNanos(TICK.toNanos());
      sendMentions();
      // A pause of this JVM is no silence of the node.
      long passed = Math.min(System.nanoTime() - before, Link.PING_INTERVAL.toNanos());
      if (silentNanos.addAndGet(passed) >= Link.LONGEST_SILENCE.toNanos()) {
        giveUp();
      }
    }
  }

  /** Another node is about to run this attempt again. */
  private static void giveUp() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(1);
  }
}
