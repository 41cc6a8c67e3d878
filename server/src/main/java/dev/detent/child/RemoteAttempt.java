package dev.detent.child;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.detent.api.JobFailure;
import dev.detent.handler.AttemptContext;
import dev.detent.loop.Threads;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The attempt's context in a child JVM. Any method that is not named here is a call to the node.
 */
final class RemoteAttempt implements InvocationHandler {
  /** Jobs ask for these in their inner loops. */
  private static final Set<String> UNCHANGING = Set.of("runId", "attempt", "scheduledAt", "shard");

  private static final Set<String> ONLY_THE_LATEST =
      Set.of("heartbeat", "progress", "markLoggedError");

  private final NodeClient node;
  private final PrintStream output =
      new PrintStream(new FileOutputStream(FileDescriptor.out), false, UTF_8);
  private final Map<String, Optional<Object>> known = new ConcurrentHashMap<>();

  private RemoteAttempt(NodeClient node) {
    this.node = node;
  }

  static AttemptContext of(NodeClient node) {
    return (AttemptContext)
        Proxy.newProxyInstance(
            AttemptContext.class.getClassLoader(),
            new Class<?>[] {AttemptContext.class},
            new RemoteAttempt(node));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given)
      throws Exception {
    String name = method.getName();
    Object[] arguments = requireNonNullElse(given, new Object[0]);
    switch (name) {
      case "isStopRequested" -> {
        return node.stop().isDone();
      }
      case "log" -> output.write((byte[]) arguments[0], (int) arguments[1], (int) arguments[2]);
      case "onStop" -> {
        var unused =
            node.stop()
                .thenRunAsync(
                    (Runnable) arguments[0],
                    action -> Threads.named("stop").newThread(action).start());
      }
      default -> {
        List<Object> call = Stream.concat(Stream.of(name), Stream.of(arguments)).toList();
        if (!ONLY_THE_LATEST.contains(name)) {
          return UNCHANGING.contains(name) ? askOnce(method, call) : ask(method, call);
        }
        node.mention(name, call);
      }
    }
    return null;
  }

  private @Nullable Object askOnce(Method method, List<Object> call) throws Exception {
    Optional<Object> value = known.get(method.getName());
    if (value == null) {
      value = Optional.ofNullable(ask(method, call));
      known.put(method.getName(), value);
    }
    return value.orElse(null);
  }

  private @Nullable Object ask(Method method, List<Object> call) throws Exception {
    boolean interruptible =
        List.of(method.getExceptionTypes()).contains(InterruptedException.class);
    CompletableFuture<Link.Message> coming = node.ask(Link.Kind.CALL, call);
    Link.Message answer = interruptible ? coming.get() : coming.join();
    return switch (answer.kind()) {
      case REFUSAL -> throw new IllegalStateException(answer.as(String.class));
      case BUSINESS_FAILURE -> throw JobFailure.business(answer.as(String.class));
      case INTERRUPTION ->
          throw interruptible
              ? new InterruptedException(answer.as(String.class))
              : new CancellationException(answer.as(String.class));
      default ->
          Link.MAPPER.readValue(
              answer.body(), Link.MAPPER.constructType(method.getGenericReturnType()));
    };
  }
}
