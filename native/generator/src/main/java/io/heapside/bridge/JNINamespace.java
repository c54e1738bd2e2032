package io.heapside.bridge;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The C++ namespace of the bindings of a top-level class and of the classes nested in it. */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.TYPE)
public @interface JNINamespace {
  /** Such as {@code "a::b"}. */
  String value();
}
