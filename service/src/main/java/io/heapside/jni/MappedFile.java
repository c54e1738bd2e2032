package io.heapside.jni;

import io.heapside.bridge.JNINamespace;
import java.nio.file.Path;

/**
 * An unlinked, owner-only file, mapped shared. It starts empty, and only what {@link #reserve} has
 * covered may be touched: elsewhere a full disk is a SIGBUS. What the kernel refuses is a
 * RuntimeException with its reason.
 */
@JNINamespace("heapside")
public final class MappedFile implements AutoCloseable {
  private final long pointer;

  /** The capacity costs address space only. */
  public MappedFile(Path directory, long capacity) {
    pointer = nativeCreate(directory.toString(), capacity);
  }

  public long address() {
    return nativeAddress(pointer);
  }

  /** Takes no blocks, so only a forked child may write there. */
  public void setLength(long bytes) {
    nativeSetLength(pointer, bytes);
  }

  /** Takes disk blocks for a range, lengthens the file to its end, and maps its pages. */
  public void reserve(long from, long to, boolean forWriting) {
    nativeReserve(pointer, from, to, forWriting);
  }

  @Override
  public void close() {
    nativeDestroy(pointer);
  }

  private static native long nativeCreate(String directory, long capacity);

  private static native long nativeAddress(long nativeMappedFile);

  private static native void nativeSetLength(long nativeMappedFile, long bytes);

  private static native void nativeReserve(
      long nativeMappedFile, long from, long to, boolean forWriting);

  private static native void nativeDestroy(long nativeMappedFile);
}
