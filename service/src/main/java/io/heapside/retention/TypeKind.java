package io.heapside.retention;

import java.util.Collection;
import java.util.Map;

/** The part that a class's instances play in a path. */
public enum TypeKind {
  PLAIN,
  CLASS,
  /** A collection or a map, anyone's; also a thread's map of ThreadLocals. */
  COLLECTION,
  /** An entry or a link inside one of the JDK's collections. */
  LINK,
  LINK_ARRAY,
  OBJECT_ARRAY,
  PRIMITIVE_ARRAY;

  public static final String THREAD_LOCAL_MAP = "java.lang.ThreadLocal$ThreadLocalMap";

  static TypeKind of(Class<?> type) {
    Class<?> element = type.getComponentType();
    if (element != null) {
      if (element.isPrimitive()) {
        return PRIMITIVE_ARRAY;
      }
      return isLink(element) ? LINK_ARRAY : OBJECT_ARRAY;
    }
    if (Collection.class.isAssignableFrom(type) || isMap(type)) {
      return COLLECTION;
    }
    if (type == Class.class) {
      return CLASS;
    }
    return isLink(type) ? LINK : PLAIN;
  }

  static boolean isMap(Class<?> type) {
    return Map.class.isAssignableFrom(type) || type.getName().equals(THREAD_LOCAL_MAP);
  }

  /** Whether the class is among those that the JDK builds its collections from. */
  static boolean isJdkCollectionPart(Class<?> type) {
    return type.getPackageName().equals("java.util")
        || type.getPackageName().equals("java.util.concurrent")
        || type.getName().startsWith(THREAD_LOCAL_MAP);
  }

  private static boolean isLink(Class<?> type) {
    return isJdkCollectionPart(type)
        && !type.isInterface()
        && !type.isArray()
        && type.getName().matches(".*\\$(Entry|TreeBin|Index|\\w*Node)");
  }

  public boolean isObjectArray() {
    return this == LINK_ARRAY || this == OBJECT_ARRAY;
  }

  /** Whether it is there to hold other objects. */
  public boolean isContainer() {
    return this == COLLECTION || this == LINK || isObjectArray();
  }
}
