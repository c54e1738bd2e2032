package io.heapside.object.call;

import io.heapside.jni.DeclaredField;
import io.heapside.jni.DeclaredMethod;
import io.heapside.object.model.JdkClasses;
import java.lang.reflect.Modifier;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What JNI would do, but the JVM may not survive or would half ignore. Each method gives the reason
 * and the remedy, or null if there is no danger.
 */
final class Dangers {
  private static final Set<String> UNSAFE = Set.of("sun.misc.Unsafe", "jdk.internal.misc.Unsafe");

  /** Packages, classes and fields whose values the JVM trusts, or uses as addresses. */
  private static final Set<String> TRUSTED =
      Set.of(
          "java.lang.invoke",
          "java.lang.ref",
          "java.lang.reflect",
          "jdk.internal.vm",
          "java.lang.Class",
          "java.lang.ClassLoader",
          "java.lang.Enum",
          "java.lang.Module",
          "java.lang.String",
          "java.lang.VirtualThread",
          "java.nio.Buffer",
          "java.lang.Thread.eetop",
          "java.lang.Throwable.backtrace",
          "java.lang.Throwable.depth");

  private Dangers() {}

  static @Nullable String ofCalling(DeclaredMethod method, boolean isVarargs) {
    Class<?> owner = method.owner();
    if (!JdkClasses.contains(owner)) {
      return null;
    }
    if (UNSAFE.contains(owner.getName())) {
      return "it works on raw memory. Write a field with PUT .../fields/{name}";
    }
    if (!Modifier.isNative(method.modifiers())) {
      return null;
    }
    if (isVarargs && owner.getPackageName().equals("java.lang.invoke")) {
      return "it is signature polymorphic, so only bytecode can call it. Use invokeWithArguments,"
          + " for a VarHandle after toMethodHandle";
    }
    boolean isApi =
        (method.modifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
            && !JdkClasses.isInternal(owner);
    return isApi
        ? null
        : "it is native code inside the JDK, which does not check its arguments. Call the Java"
            + " method that wraps it";
  }

  static @Nullable String ofConstructing(Class<?> type) {
    if (type.isArray()) {
      return "it is an array type. Send a JSON array where one is needed";
    }
    if (Enum.class.isAssignableFrom(type)) {
      return "it is an enum. Send a constant's name where one is needed";
    }
    if (type == Class.class) {
      return "only the JVM makes classes. Send a class's name or id where one is needed";
    }
    return Modifier.isAbstract(type.getModifiers())
        ? "it is " + (type.isInterface() ? "an interface" : "abstract") + ". Name a concrete class"
        : null;
  }

  static @Nullable String ofWriting(DeclaredField field) {
    Class<?> owner = field.owner();
    boolean isFinal = Modifier.isFinal(field.modifiers());
    if (isFinal && (field.isStatic() || owner.isRecord() || owner.isHidden())) {
      return "it is %s, so compiled code may keep the old value. Change the object that it holds, or replace its holder"
          .formatted(
              field.isStatic()
                  ? "static and final"
                  : owner.isRecord() ? "part of a record" : "final in a hidden class");
    }
    if (!JdkClasses.contains(owner)) {
      return null;
    }
    if (isFinal) {
      return "it is a final field of the JDK. Change the object that it holds, or replace its holder";
    }
    return TRUSTED.contains(owner.getPackageName())
            || TRUSTED.contains(owner.getName())
            || TRUSTED.contains(owner.getName() + "." + field.name())
        ? "the JVM itself relies on it. Call a method of the object instead"
        : null;
  }
}
