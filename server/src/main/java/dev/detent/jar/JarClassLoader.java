package dev.detent.jar;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Loads one version of a JAR. Beside it, job code sees only the JDK and the shared APIs. */
public final class JarClassLoader extends URLClassLoader {
  private static final Set<String> SHARED_PACKAGES =
      Set.of(
          "dev.detent.api",
          "org.apache.log4j",
          "org.apache.log4j.helpers",
          "org.apache.log4j.spi",
          "org.apache.log4j.xml",
          "org.apache.logging.log4j",
          "org.apache.logging.log4j.message",
          "org.apache.logging.log4j.simple",
          "org.apache.logging.log4j.spi",
          "org.apache.logging.log4j.status",
          "org.apache.logging.log4j.util",
          "org.quartz",
          "org.quartz.impl.calendar",
          "org.quartz.impl.matchers",
          "org.quartz.impl.triggers",
          "org.quartz.spi",
          "org.slf4j",
          "org.slf4j.event",
          "org.slf4j.helpers",
          "org.slf4j.spi");

  /** What Quartz's API needs from the packages whose singletons lead to the node's scheduler. */
  private static final Set<String> SHARED_CLASSES =
      Set.of(
          "org.quartz.impl.JobDetailImpl",
          "org.quartz.impl.JobExecutionContextImpl",
          "org.quartz.utils.DirtyFlagMap",
          "org.quartz.utils.Key",
          "org.quartz.utils.StringKeyDirtyFlagMap");

  static {
    registerAsParallelCapable();
    // Java 17 looks its generators up once, and would find none from a job's context class loader.
    RandomGenerator unused = RandomGenerator.getDefault();
  }

  private final JarContents contents;
  private final List<Path> classPath;
  private final Queue<Class<?>> defined = new ConcurrentLinkedQueue<>();
  private final Map<Class<?>, AutoCloseable> attachments = new ConcurrentHashMap<>();

  public JarClassLoader(JarContents contents, List<Path> classPath) throws IOException {
    super(new URL[0], getPlatformClassLoader());
    this.contents = contents;
    this.classPath = classPath;
    for (Path file : classPath) {
      addURL(file.toUri().toURL());
    }
  }

  public JarContents contents() {
    return contents;
  }

  public List<Path> classPath() {
    return classPath;
  }

  /**
   * The one value of this type that lives as long as this loader, made on first use and closed when
   * it is unloaded.
   */
  public <T extends AutoCloseable> T attachment(Class<T> type, Function<JarClassLoader, T> make) {
    return type.cast(attachments.computeIfAbsent(type, unused -> make.apply(this)));
  }

  /** The JAR's classes that have been loaded so far. */
  public Stream<Class<?>> definedClasses() {
    return defined.stream();
  }

  /**
   * Does for the JAR's JDBC drivers what {@code DriverManager} does for those on the class path.
   * This runs the JAR's code.
   */
  public void registerDrivers() {
    Iterator<Driver> drivers = ServiceLoader.load(Driver.class, this).iterator();
    try {
      drivers.forEachRemaining(unused -> {});
    } catch (ServiceConfigurationError | LinkageError e) {
      // Shading can keep a driver's name and drop its class. Only a job that needs it should fail.
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    if ((SHARED_PACKAGES.contains(packageName) || SHARED_CLASSES.contains(name))
        && !isOfItsOwnLog4j(name)) {
      try {
        return JarClassLoader.class.getClassLoader().loadClass(name);
      } catch (ClassNotFoundException e) {
        // The JAR may have a class of its own in a shared package.
      }
    }
    return super.loadClass(name, resolve);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    Class<?> type = super.findClass(name);
    defined.add(type);
    return type;
  }

  /** Undoes what would keep this loader or its files alive. This may run the JAR's code. */
  public void unload() throws Exception {
    try (AutoCloseable files = this::closeFiles;
        AutoCloseable drivers = this::deregisterDrivers) {
      for (AutoCloseable attachment : attachments.values()) {
        attachment.close();
      }
    }
  }

  private boolean isOfItsOwnLog4j(String name) {
    return contents.ownLog4j()
        && name.startsWith("org.apache.log")
        && findResource(name.replace('.', '/') + ".class") != null;
  }

  private void deregisterDrivers() throws IOException, ReflectiveOperationException {
    try (InputStream classFile =
        requireNonNull(DriverRelease.class.getResourceAsStream("DriverRelease.class"))) {
      byte[] bytes = classFile.readAllBytes();
      Class<?> ownCopy = defineClass(DriverRelease.class.getName(), bytes, 0, bytes.length);
      ownCopy.getMethod("deregisterAll").invoke(null);
    }
  }

  private void closeFiles() throws IOException {
    close();
    for (URL file : getURLs()) {
      // The JDK keeps a second handle on a file once a resource has been read through its URL.
      JarURLConnection cached =
          (JarURLConnection) URI.create("jar:" + file + "!/").toURL().openConnection();
      cached.getJarFile().close();
    }
  }
}
