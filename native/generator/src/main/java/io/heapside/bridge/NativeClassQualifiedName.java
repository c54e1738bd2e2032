package io.heapside.bridge;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Names the C++ class that the leading {@code long} parameter of a native method points to. */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.METHOD)
public @interface NativeClassQualifiedName {
  /** Such as {@code "A::B"}, looked up from the {@link JNINamespace}. */
  String value();
}
