package io.heapside.object.model;

import java.lang.reflect.Modifier;

/** Tells the JDK's classes from the application's. */
public final class JdkClasses {
  private JdkClasses() {}

  public static boolean contains(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == ClassLoader.getPlatformClassLoader();
  }

  /** Whether it is the JDK's, and no application can name it in its source. */
  public static boolean isInternal(Class<?> type) {
    return contains(type)
        && !(Modifier.isPublic(type.getModifiers())
            && type.getModule().isExported(type.getPackageName()));
  }
}
