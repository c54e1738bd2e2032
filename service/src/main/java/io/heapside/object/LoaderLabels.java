package io.heapside.object;

import io.heapside.object.model.ObjectModel;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names class loaders: {@code bootstrap}, {@code platform}, {@code app}, or the loader's own name
 * or class with a number, as in {@code URLClassLoader@2}. No two loaders of a run share a label,
 * and a label needs no escaping in a URL.
 */
public final class LoaderLabels {
  private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9._-]");
  private static final int LONGEST_NAME = 80;

  private final ObjectModel model;

  /** By the loader's unnamed module, whose hashCode and equals the application cannot override. */
  private final Map<Module, String> labels = new WeakHashMap<>();

  private int lastNumber;

  public LoaderLabels(ObjectModel model) {
    this.model = model;
  }

  /** The label of the loader that defined the class. */
  public synchronized String of(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    if (loader == null) {
      return "bootstrap";
    }
    return labels.computeIfAbsent(loader.getUnnamedModule(), unused -> newLabel(loader));
  }

  /**
   * Whether {@code wanted} is absent, the label of the class's loader, or that without a number.
   */
  public boolean matches(Class<?> type, @Nullable String wanted) {
    if (wanted == null) {
      return true;
    }
    String label = of(type);
    String name = wanted.strip();
    return label.equalsIgnoreCase(name)
        || label.regionMatches(true, 0, name + "@", 0, name.length() + 1);
  }

  private String newLabel(ClassLoader loader) {
    String className = loader.getClass().getName();
    if (className.equals("jdk.internal.loader.ClassLoaders$AppClassLoader")) {
      return "app";
    }
    if (loader == ClassLoader.getPlatformClassLoader()) {
      return "platform";
    }
    String given = model.nameOf(loader);
    String name = given != null ? given : className.substring(className.lastIndexOf('.') + 1);
    String cut = name.substring(0, Math.min(name.length(), LONGEST_NAME));
    return UNSAFE.matcher(cut).replaceAll("_") + "@" + ++lastNumber;
  }
}
