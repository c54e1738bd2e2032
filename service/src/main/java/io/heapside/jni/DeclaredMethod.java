package io.heapside.jni;

/**
 * A method as the class file declares it. Constructors are named {@code <init>}, and the static
 * initializer {@code <clinit>}.
 */
public record DeclaredMethod(Class<?> owner, String name, String descriptor, int modifiers) {}
