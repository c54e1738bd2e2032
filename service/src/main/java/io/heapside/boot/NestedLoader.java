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

  private final Set<String> jdkPackages = new HashSet<>();
  private final String prefix;
  private final ZipFile jar;

  private NestedLoader(String name, String prefix) throws IOException, URISyntaxException {
    super(name, getPlatformClassLoader());
    this.prefix = prefix;
    URL location = NestedLoader.class.getProtectionDomain().getCodeSource().getLocation();
    jar = new ZipFile(new File(location.toURI()));
    for (Module module : ModuleLayer.boot().modules()) {
      if (module.getClassLoader() == null || module.getClassLoader() == getParent()) {
        jdkPackages.addAll(module.getPackages());
      }
    }
  }

  /** The private loader. Scans leave out the instances of every class that it defines. */
  public static ClassLoader forSidecar() throws IOException, URISyntaxException {
    return new NestedLoader("heapside", "HEAPSIDE-INF/private/");
  }

  /** To a scan, the classes of this loader are the application's. */
  public static ClassLoader forDemo() throws IOException, URISyntaxException {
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
    ZipEntry entry = jar.getEntry(prefix + name.replace('.', '/') + ".class" + SUFFIX);
    if (entry == null) {
      throw new ClassNotFoundException(name);
    }
    try (InputStream in = jar.getInputStream(entry)) {
      byte[] code = in.readAllBytes();
      return defineClass(name, code, 0, code.length, NestedLoader.class.getProtectionDomain());
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    ZipEntry entry = jar.getEntry(prefix + name + SUFFIX);
    try {
      return entry == null ? null : new URL("heapside", "", -1, "/" + name, new Opener(entry));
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
    private final ZipEntry entry;

    Opener(ZipEntry entry) {
      this.entry = entry;
    }

    @Override
    protected URLConnection openConnection(URL location) {
      return new URLConnection(location) {
        @Override
        public void connect() {}

        @Override
        public InputStream getInputStream() throws IOException {
          return jar.getInputStream(entry);
        }
      };
    }
  }
}
