package io.heapside.jni;

import io.heapside.bridge.JNINamespace;
import org.jspecify.annotations.Nullable;

/** The references that a {@link HeapWalk} has followed. Use it only while that walk is open. */
@JNINamespace("heapside")
public final class EdgeList implements AutoCloseable {
  final long pointer;

  /** The walk ends early when this list and its tags take more than {@code maxBytes}. */
  public EdgeList(GraphExport export, long maxBytes) {
    pointer = nativeCreate(export.pointer, maxBytes);
  }

  public boolean hasOverflowed() {
    return nativeHasOverflowed(pointer);
  }

  /** How many ints {@link #write} may touch. */
  public long words(int subjects) {
    return nativeWords(pointer, subjects);
  }

  /** Writes the graph, and in it the node of each subject. */
  public void write(Object[] subjects) {
    nativeWrite(pointer, subjects);
  }

  /** Those roots that still are roots, each at its number. Stops the application briefly. */
  public @Nullable Object[] takeRoots() {
    return nativeTakeRoots(pointer);
  }

  @Override
  public void close() {
    nativeDestroy(pointer);
  }

  private static native long nativeCreate(long graphExport, long maxBytes);

  private static native boolean nativeHasOverflowed(long nativeEdgeList);

  private static native long nativeWords(long nativeEdgeList, int subjects);

  private static native void nativeWrite(long nativeEdgeList, Object[] subjects);

  private static native @Nullable Object[] nativeTakeRoots(long nativeEdgeList);

  private static native void nativeDestroy(long nativeEdgeList);
}
