package io.heapside.object.call;

import io.heapside.object.ClassLookup;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the class that a request names. A search goes through every loaded class, so its answer is
 * reused for as long as the JVM loads no other class, which might share the name.
 */
public final class NamedClasses {
  private static final int MAX_REMEMBERED = 256;
  private static final Pattern ARRAY = Pattern.compile("(.{1,1000}?)((?:\\[]){1,32})");

  private record Name(String name, @Nullable String loader) {}

  private record Found(WeakReference<Class<?>> type, long classesLoaded) {}

  /** Looked up at first use, and only once, since that takes longer than a call. */
  private static final class Counter {
    static final ClassLoadingMXBean BEAN = ManagementFactory.getClassLoadingMXBean();
  }

  private final Map<Name, Found> found = new ConcurrentHashMap<>();
  private final ClassLookup lookup;

  public NamedClasses(ClassLookup lookup) {
    this.lookup = lookup;
  }

  /** As {@link ClassLookup#findOne}. */
  private Class<?> loaded(String name, @Nullable String loader) {
    long classesLoaded = Counter.BEAN.getTotalLoadedClassCount();
    Name key = new Name(name, loader);
    Found earlier = found.get(key);
    Class<?> type =
        earlier != null && earlier.classesLoaded() == classesLoaded ? earlier.type().get() : null;
    if (type == null) {
      type = lookup.findOne(name, loader);
      if (found.size() >= MAX_REMEMBERED) {
        found.clear();
      }
      found.put(key, new Found(new WeakReference<>(type), classesLoaded));
    }
    return type;
  }

  /** Also a primitive type, any array type, and a {@code java.*} class that is not loaded yet. */
  Class<?> type(String name) {
    Matcher array = ARRAY.matcher(name);
    if (array.matches()) {
      Class<?> type = element(array.group(1));
      for (int i = 0; i < array.group(2).length(); i += 2) {
        type = type.arrayType();
      }
      return type;
    }
    return element(name);
  }

  /**
   * A class to call: one that is loaded, or a {@code java.*} class, whose loading harms nothing.
   */
  public Class<?> target(String name, @Nullable String loader) {
    Class<?> standard = loader == null ? standard(name) : null;
    return standard != null ? standard : loaded(name, loader);
  }

  private Class<?> element(String name) {
    Class<?> primitive = JavaType.PRIMITIVES.get(name);
    return primitive != null ? primitive : target(name, null);
  }

  private static @Nullable Class<?> standard(String name) {
    return name.startsWith("java.") ? JavaType.named(name, Object.class, List.of()).load() : null;
  }
}
