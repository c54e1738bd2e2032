package io.heapside.bridge.generator;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class, top-level or nested, with at least one binding.
 *
 * @param internalName such as {@code a/b/Outer$Inner}
 */
record BoundClass(String internalName, List<Native> natives, List<Caller> callers) {
  /**
   * A call from Java to C++.
   *
   * @param function such as {@code JNI_X_Foo}; unique in its namespace
   * @param member what is called instead of the function, if the first parameter is a pointer
   */
  record Native(Signature signature, String function, @Nullable Member member) {}

  /** A member function of a C++ class. */
  record Member(String owner, String name) {}

  /** A call from C++ to Java, through a function such as {@code Java_X_foo}. */
  record Caller(Signature signature, String function) {}

  /** The variable in {@code jni::generated} that holds the class. */
  String classSymbol() {
    return "class_" + CppText.mangle(internalName);
  }

  /** The variable in {@code jni::generated} that holds the ID of the caller's method. */
  String methodSymbol(Caller caller) {
    return "method_" + CppText.mangle(internalName + "/" + caller.function());
  }

  /** The function in {@code jni::generated} that registers the native methods. */
  String registerSymbol() {
    return "RegisterNatives_" + CppText.mangle(internalName);
  }
}
