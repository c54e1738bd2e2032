package io.heapside.jni;

import io.heapside.bridge.JNINamespace;
import java.nio.file.Path;

/** Sums of numbers in the kernel's files, each of which says how many bytes are left somewhere. */
@JNINamespace("heapside")
public final class MemoryGauges implements AutoCloseable {
  final long pointer = nativeCreate();

  public void addGauge(long constant) {
    nativeAddGauge(pointer, constant);
  }

  /**
   * Adds to the last gauge the number after {@code key} at the start of a line, if there is one.
   */
  public void addTerm(Path file, String key, long factor) {
    nativeAddTerm(pointer, file.toString(), key, factor);
  }

  /** The least of the gauges, as of now. */
  public long headroom() {
    return nativeHeadroom(pointer);
  }

  @Override
  public void close() {
    nativeDestroy(pointer);
  }

  private static native long nativeCreate();

  private static native void nativeAddGauge(long nativeMemoryGauges, long constant);

  private static native void nativeAddTerm(
      long nativeMemoryGauges, String file, String key, long factor);

  private static native long nativeHeadroom(long nativeMemoryGauges);

  private static native void nativeDestroy(long nativeMemoryGauges);
}
