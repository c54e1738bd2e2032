package io.heapside.bridge;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives C++ a typed caller, {@code Java_X_method} or {@code Java_X_Constructor}. */
@Retention(RetentionPolicy.SOURCE)
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface CalledByNative {
  /** Replaces the last part of the name of the caller, which tells overloads apart. */
  String name() default "";
}
