package io.heapside.object.threads;

import io.heapside.base.PlainThreads;
import io.heapside.jni.NativeLibrary;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import jdk.internal.misc.Unsafe;
import jdk.internal.misc.VM;
import org.jspecify.annotations.Nullable;

/** Reads the fields behind {@code getId} and {@code getState}, which a subclass can override. */
public final class ThreadFields {
  private ThreadFields() {}

  public static long id(Thread thread) {
    return NativeLibrary.isLoaded() ? Raw.UNSAFE.getLong(thread, Raw.ID) : PlainThreads.id(thread);
  }

  public static Thread.State state(Thread thread) {
    if (VirtualThreads.isVirtual(thread)) {
      // Its class is final.
      return thread.getState();
    }
    if (!NativeLibrary.isLoaded()) {
      return PlainThreads.state(thread);
    }
    Object holder = Raw.HOLDER_TYPE == null ? thread : Raw.UNSAFE.getReference(thread, Raw.HOLDER);
    return VM.toThreadState(holder == null ? 0 : Raw.UNSAFE.getIntVolatile(holder, Raw.STATUS));
  }

  /** The thread that holds a lock of java.util.concurrent exclusively. Needs the native library. */
  public static @Nullable Thread owner(AbstractOwnableSynchronizer lock) {
    return (Thread) Raw.UNSAFE.getReferenceVolatile(lock, Raw.OWNER);
  }

  /** Loaded only once the native library has exported Unsafe. */
  private static final class Raw {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long ID = UNSAFE.objectFieldOffset(Thread.class, "tid");
    private static final long OWNER =
        UNSAFE.objectFieldOffset(AbstractOwnableSynchronizer.class, "exclusiveOwnerThread");

    /** JDK 19 moved the status to a holder, which a thread under construction does not have yet. */
    private static final @Nullable Class<?> HOLDER_TYPE =
        Class.forName(Thread.class.getModule(), "java.lang.Thread$FieldHolder");

    private static final long HOLDER =
        HOLDER_TYPE == null ? -1 : UNSAFE.objectFieldOffset(Thread.class, "holder");
    private static final long STATUS =
        UNSAFE.objectFieldOffset(HOLDER_TYPE == null ? Thread.class : HOLDER_TYPE, "threadStatus");
  }
}
