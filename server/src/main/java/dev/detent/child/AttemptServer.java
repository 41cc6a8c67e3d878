package dev.detent.child;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.api.JobFailure;
import dev.detent.handler.AttemptContext;
import dev.detent.handler.Diagnosis;
import dev.detent.json.Json;
import dev.detent.loop.Threads;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The node's end: it answers one child's calls from the real attempt, and takes its ending. */
final class AttemptServer implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(AttemptServer.class);
  private static final ThreadFactory THREADS = Threads.named("child");
  private static final Map<String, Method> METHODS =
      Stream.of(AttemptContext.class.getMethods())
          .collect(Collectors.toMap(Method::getName, method -> method));

  private final AttemptContext attempt;
  private final Runnable onEnding;
  private final Path address;
  private final Thread thread;
  private @Nullable Link link;
  private boolean toldToStop;
  private volatile Link.@Nullable Message ending;

  AttemptServer(Launch launch, AttemptContext attempt, Runnable onEnding) throws IOException {
    this.onEnding = onEnding;
    this.attempt = attempt;
    // Only the node's own user may enter a temporary folder.
    this.address = Files.createTempDirectory("detent").resolve("child");
    ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      listener.bind(UnixDomainSocketAddress.of(address));
    } catch (IOException e) {
      listener.close();
      removeAddress();
      throw e;
    }
    this.thread = THREADS.newThread(() -> serve(listener, launch));
    thread.start();
  }

  /** Its folder, with all in it, goes once the child has connected. */
  Path address() {
    return address;
  }

  /** A child that is told to stop before it has connected is given nothing to run. */
  synchronized void tell(Link.Kind kind) {
    toldToStop = toldToStop || kind == Link.Kind.STOP;
    if (link != null) {
      link.send(kind, 0, null);
    }
  }

  /** A child waits until its ending is here, so none arrives after its exit. */
  boolean hasEnding() {
    return ending != null;
  }

  @Nullable JsonNode result() throws ChildFailure {
    Link.Message last = requireNonNull(ending);
    JsonNode body = Json.parse(last.body());
    if (last.kind() == Link.Kind.FAILURE) {
      throw new ChildFailure(Link.MAPPER.convertValue(body, Diagnosis.class), false);
    }
    return body;
  }

  /** The interrupt closes the socket, and ends a call that waits for the database. */
  @Override
  public void close() {
    thread.interrupt();
  }

  private void serve(ServerSocketChannel listener, Launch launch) {
    try (Link child = accept(listener)) {
      try {
        if (begin(child, launch)) {
          while (true) {
            answer(child, child.receive());
          }
        }
      } finally {
        synchronized (this) {
          link = null;
        }
      }
    } catch (IOException e) {
      log.debug("The link to a child JVM has ended", e);
    }
  }

  private Link accept(ServerSocketChannel listener) throws IOException {
    try (listener) {
      return new Link(listener.accept());
    } finally {
      removeAddress();
    }
  }

  private synchronized boolean begin(Link child, Launch launch) {
    if (!toldToStop) {
      link = child;
      attempt.heartbeat();
      child.send(Link.Kind.LAUNCH, 0, launch);
    }
    return !toldToStop;
  }

  private void answer(Link child, Link.Message message) throws IOException {
    if (message.kind() != Link.Kind.CALL) {
      ending = message;
      onEnding.run();
      child.send(Link.Kind.ANSWER, message.id(), null);
      return;
    }
    try {
      child.send(Link.Kind.ANSWER, message.id(), call(message.as(JsonNode.class)));
    } catch (InvocationTargetException e) {
      Throwable thrown = requireNonNull(e.getCause());
      child.send(kindOf(thrown), message.id(), thrown.getMessage());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Link.Kind kindOf(Throwable thrown) {
    if (thrown instanceof InterruptedException || thrown instanceof CancellationException) {
      return Link.Kind.INTERRUPTION;
    }
    return thrown instanceof JobFailure ? Link.Kind.BUSINESS_FAILURE : Link.Kind.REFUSAL;
  }

  private @Nullable Object call(JsonNode call)
      throws InvocationTargetException, IllegalAccessException {
    Method method = requireNonNull(METHODS.get(call.get(0).textValue()));
    Class<?>[] types = method.getParameterTypes();
    Object[] arguments = new Object[types.length];
    Arrays.setAll(arguments, index -> Link.MAPPER.convertValue(call.get(index + 1), types[index]));
    return method.invoke(attempt, arguments);
  }

  private void removeAddress() throws IOException {
    PathUtils.deleteDirectory(address.getParent());
  }
}
