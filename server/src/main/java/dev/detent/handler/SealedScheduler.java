package dev.detent.handler;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.quartz.Scheduler;
import org.quartz.SchedulerContext;
import org.quartz.SchedulerException;

/** What a Quartz job gets for a scheduler: it answers about itself, and reaches no job. */
final class SealedScheduler implements InvocationHandler {
  private static final String NAME = "detent";

  private final SchedulerContext context = new SchedulerContext();

  private SealedScheduler() {}

  static Scheduler create() {
    return (Scheduler)
        Proxy.newProxyInstance(
            Scheduler.class.getClassLoader(),
            new Class<?>[] {Scheduler.class},
            new SealedScheduler());
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws SchedulerException {
    return switch (method.getName()) {
      case "getContext" -> context;
      case "getSchedulerName", "getSchedulerInstanceId", "toString" -> NAME;
      case "isStarted" -> true;
      case "isShutdown", "isInStandbyMode" -> false;
      case "hashCode" -> System.identityHashCode(proxy);
      case "equals" -> proxy == arguments[0];
      default ->
          throw new SchedulerException(
              "Scheduler.%s is not available: a job cannot reach other jobs through context.getScheduler(). Use Detent's HTTP API"
                  .formatted(method.getName()));
    };
  }
}
