package io.heapside.jni;

import io.heapside.bridge.JNINamespace;
import org.jspecify.annotations.Nullable;

/** Where an engine writes the heap's graph, and what it has learned about the roots. */
@JNINamespace("heapside")
public final class GraphExport implements AutoCloseable {
  final long pointer;

  /**
   * @param words how many ints of the file may be written
   * @param digests whether primitive arrays get a keyed hash and the length of their zero tail
   */
  public GraphExport(MappedFile file, long words, boolean digests) {
    pointer = nativeCreate(file.address(), words, digests);
  }

  /**
   * Four numbers for each root number, of which 0 stands for all that are not described: a
   * jvmtiHeapReferenceKind, its thread's root number or 0, the thread's id, and a jmethodID or 0.
   */
  public long[] roots() {
    return nativeRoots(pointer);
  }

  /** As {@code java.lang.Thread.run}. Null if the method's class has been unloaded. */
  public static @Nullable String frame(long method) {
    Class<?> owner = nativeMethodOwner(method);
    return owner == null ? null : owner.getName() + "." + nativeMethodName(method);
  }

  @Override
  public void close() {
    nativeDestroy(pointer);
  }

  private static native long nativeCreate(long address, long words, boolean digests);

  private static native long[] nativeRoots(long nativeGraphExport);

  private static native @Nullable Class<?> nativeMethodOwner(long method);

  private static native String nativeMethodName(long method);

  private static native void nativeDestroy(long nativeGraphExport);
}
