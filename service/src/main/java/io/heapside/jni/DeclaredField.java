package io.heapside.jni;

import java.lang.reflect.Modifier;

/** A field as the class file declares it. The type is a descriptor, so it need not be loaded. */
public record DeclaredField(Class<?> owner, String name, String descriptor, int modifiers) {
  public boolean isStatic() {
    return Modifier.isStatic(modifiers);
  }

  public boolean isReference() {
    return descriptor.length() > 1;
  }
}
