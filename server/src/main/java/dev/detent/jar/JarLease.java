package dev.detent.jar;

/** One attempt's hold on a loaded JAR, which stays loaded until the lease is closed. */
public final class JarLease implements AutoCloseable {
  private final JarClassLoader loader;
  private final LoadedJar jar;

  JarLease(JarClassLoader loader, LoadedJar jar) {
    this.loader = loader;
    this.jar = jar;
  }

  public JarClassLoader loader() {
    return loader;
  }

  @Override
  public void close() {
    jar.release();
  }
}
