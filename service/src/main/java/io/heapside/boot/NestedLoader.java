package io.heapside.boot;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads what heapside.jar keeps under a prefix and with a suffix, where neither the class path nor
 * a class path scanner finds it. Nothing is delegated but the JDK's own packages: the platform
 * loader would also hand out a modular host's classes.
 */
public final class NestedLoader extends ClassLoader {
  private static final String SUFFIX = ".bin";

  static {
    registerAsParallelCapable();
  }

  private static @Nullable ClassLoader forSidecar;

  private final Set<String> jdkPackages = new HashSet<>();
  private final String prefix;
  private final @Nullable ZipFile jar;

  private NestedLoader(String name, String prefix) throws IOException {
    super(name, getPlatformClassLoader());
    this.prefix = prefix;
    jar = openJar();
    for (Module module : ModuleLayer.boot().modules()) {
      if (module.getClassLoader() == null || module.getClassLoader() == getParent()) {
        jdkPackages.addAll(module.getPackages());
      }
    }
  }

  /** Null if it is no file of its own, as inside a Spring Boot jar. */
  private static @Nullable ZipFile openJar() throws IOException {
    URL location = NestedLoader.class.getProtectionDomain().getCodeSource().getLocation();
    try {
      File file = new File(location.toURI());
      return file.isFile() ? new ZipFile(file) : null;
    } catch (URISyntaxException | IllegalArgumentException notAFile) {
      return null;
    }
  }

  /**
   * The way into the private loader. Scans leave out the instances of every class that it defines.
   * It is made once and used for every start. Where another copy of the jar runs already, that
   * one's loader is used, since two would each show the other's tokens.
   */
  public static synchronized Class<?> launch() throws IOException, ClassNotFoundException {
    ClassLoader loader = inUse();
    if (loader == null) {
      if (forSidecar == null) {
        forSidecar = new NestedLoader("heapside", "HEAPSIDE-INF/private/");
      }
      loader = forSidecar;
    }
    return loader.loadClass("io.heapside.Launch");
  }

  private static @Nullable ClassLoader inUse() {
    ThreadGroup group = Starter.systemGroup();
    Thread[] threads = new Thread[group.activeCount() + 64];
    int count = group.enumerate(threads, false);
    for (int i = 0; i < count; i++) {
      if (threads[i].getClass().getName().equals("io.heapside.base.SidecarThread")) {
        return threads[i].getClass().getClassLoader();
      }
    }
    return null;
  }

  /** To a scan, the classes of this loader are the application's. */
  public static ClassLoader forDemo() throws IOException {
    return new NestedLoader("demo", "HEAPSIDE-INF/demo/");
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (jdkPackages.contains(name.substring(0, Math.max(0, name.lastIndexOf('.'))))) {
      return getParent().loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try {
      byte[] code = readClass(name.replace('.', '/') + ".class");
      if (code == null) {
        throw new ClassNotFoundException(name);
      }
      return defineClass(name, code, 0, code.length, NestedLoader.class.getProtectionDomain());
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private byte @Nullable [] readClass(String file) throws IOException {
    try (InputStream bundle = open(prefix + Bundles.holding(file) + SUFFIX)) {
      return bundle == null ? null : Bundles.read(bundle, file);
    }
  }

  private @Nullable InputStream open(String name) throws IOException {
    if (jar == null) {
      return NestedLoader.class.getResourceAsStream("/" + name);
    }
    ZipEntry entry = jar.getEntry(name);
    return entry == null ? null : jar.getInputStream(entry);
  }

  @Override
  public @Nullable URL getResource(String name) {
    String entry = prefix + name + SUFFIX;
    if (jar == null) {
      return NestedLoader.class.getResource("/" + entry);
    }
    try {
      return jar.getEntry(entry) == null
          ? null
          : new URL("heapside", "", -1, "/" + name, new Opener(entry));
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(name, e);
    }
  }

  @Override
  public Enumeration<URL> getResources(String name) {
    URL url = getResource(name);
    return Collections.enumeration(url == null ? List.of() : List.of(url));
  }

  /** A {@code jar:} URL would go through the JVM-wide handlers and cache, which are the host's. */
  private final class Opener extends URLStreamHandler {
    private final String entry;

    Opener(String entry) {
      this.entry = entry;
    }

    @Override
    protected URLConnection openConnection(URL location) {
      return new URLConnection(location) {
        @Override
        public void connect() {}

        @Override
        public InputStream getInputStream() throws IOException {
          return Objects.requireNonNull(open(entry));
        }
      };
    }
  }
}
