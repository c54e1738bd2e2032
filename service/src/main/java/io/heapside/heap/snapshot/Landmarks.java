package io.heapside.heap.snapshot;

import io.heapside.jni.VmInternals;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import jdk.internal.misc.Unsafe;

/** Addresses and offsets in the JDK's classes that the child needs and HotSpot does not export. */
final class Landmarks {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private final VmInternals.Layout vm;
  private final long referent = UNSAFE.objectFieldOffset(Reference.class, "referent");
  private long virtualThreadKlass;
  private long chunkKlass;
  private long chunkSize;
  private long chunkSp;
  private long chunkFlags;
  private long chunkParent;
  private long threadContinuation;
  private long continuationTail;

  Landmarks(VmInternals.Layout vm) throws ClassNotFoundException {
    this.vm = vm;
    if (Runtime.version().feature() < 19) {
      return;
    }
    Class<?> virtualThread = jdkClass("java.lang.VirtualThread");
    Class<?> chunk = jdkClass("jdk.internal.vm.StackChunk");
    virtualThreadKlass = klassOf(virtualThread);
    chunkKlass = klassOf(chunk);
    chunkSize = UNSAFE.objectFieldOffset(chunk, "size");
    chunkSp = UNSAFE.objectFieldOffset(chunk, "sp");
    chunkFlags = VmInternals.injectedFieldOffset(chunkKlass, "flags");
    chunkParent = UNSAFE.objectFieldOffset(chunk, "parent");
    threadContinuation = UNSAFE.objectFieldOffset(virtualThread, "cont");
    continuationTail = UNSAFE.objectFieldOffset(jdkClass("jdk.internal.vm.Continuation"), "tail");
  }

  VmInternals.Layout vm() {
    return vm;
  }

  long klassOf(Class<?> type) {
    return UNSAFE.getLong(type, vm.klassOffset());
  }

  /**
   * Whether some of a virtual thread's frames have no bitmap that says which slots are references.
   */
  boolean hasUnmappedFrames(Object thread) {
    int hasBitmap = 0x10;
    Object continuation = UNSAFE.getReference(thread, threadContinuation);
    Object chunk =
        continuation == null ? null : UNSAFE.getReference(continuation, continuationTail);
    while (chunk != null && (UNSAFE.getByte(chunk, chunkFlags) & hasBitmap) != 0) {
      chunk = UNSAFE.getReference(chunk, chunkParent);
    }
    return chunk != null;
  }

  /** As {@code struct Landmarks} in order.h. */
  long[] encode() {
    return new long[] {
      klassOf(Class.class),
      klassOf(ClassLoader.class),
      klassOf(SoftReference.class),
      referent,
      klassOf(Landmarks.class),
      virtualThreadKlass,
      chunkKlass,
      chunkSize,
      chunkSp,
      chunkFlags,
      chunkParent,
      threadContinuation,
      continuationTail
    };
  }

  private static Class<?> jdkClass(String name) throws ClassNotFoundException {
    return Class.forName(name, false, null);
  }
}
