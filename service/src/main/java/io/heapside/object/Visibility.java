package io.heapside.object;

import org.jspecify.annotations.Nullable;

/** Tells Heapside's own objects, which no reply shows, names or leads to, from the host's. */
public final class Visibility {
  private static final ClassLoader OWN = Visibility.class.getClassLoader();

  private Visibility() {}

  /** Whether Heapside's private loader defined the class, or the element class of the array. */
  public static boolean isOwn(Class<?> type) {
    return type.getClassLoader() == OWN;
  }

  /** Whether it is the private loader, one of its classes, or an instance or array of one. */
  public static boolean isOwnObject(@Nullable Object object) {
    return object != null
        && (object == OWN || isOwn(object instanceof Class<?> type ? type : object.getClass()));
  }
}
