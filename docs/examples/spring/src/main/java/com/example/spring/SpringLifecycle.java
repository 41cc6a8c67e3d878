package com.example.spring;

import dev.detent.api.Lifecycle;
import java.util.Objects;
import java.util.Optional;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** The one class that an application adds to have Detent run its beans as jobs. */
public class SpringLifecycle implements Lifecycle {
  private final SpringApplicationBuilder application =
      new SpringApplicationBuilder(Application.class)
          .web(WebApplicationType.NONE)
          // Spring's own hook would close the context while the node still drains.
          .registerShutdownHook(false);

  @Override
  public void start() {
    application.run();
  }

  /** A job class that is no bean is made afresh, and has its dependencies injected all the same. */
  @Override
  public <T> Optional<T> job(Class<T> type) {
    return Optional.of(
        context()
            .getBeanProvider(type)
            .getIfAvailable(() -> context().getAutowireCapableBeanFactory().createBean(type)));
  }

  @Override
  public void stop() {
    context().close();
  }

  private ConfigurableApplicationContext context() {
    return Objects.requireNonNull(application.context());
  }
}
