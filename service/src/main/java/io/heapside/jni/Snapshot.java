package io.heapside.jni;

import io.heapside.base.SidecarThread;
import io.heapside.bridge.JNINamespace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A forked copy of the JVM, and what the child found in it. The results can be read, from any
 * thread, once {@link #await} has returned {@link State#FINISHED}.
 */
@JNINamespace("heapside")
public final class Snapshot implements AutoCloseable {
  /** How the child is doing. */
  public enum State {
    RUNNING,
    FINISHED,
    /** It was killed to leave the JVM its memory. */
    LOW_MEMORY,
    DIED,
    FAILED_SELF_TEST,
    /** It could not read the roots. */
    UNKNOWN_FRAME,
    /** It gave up, since {@link #needNamedRoots} is not zero and the roots have no names. */
    NEEDS_NAMED_ROOTS
  }

  /** Decodes a step's third int. {@code results.h} says what a step means. */
  public static final class Steps {
    /** A step is a slot, an address, and the bits that the methods here decode. */
    public static final int INTS = 3;

    public static final int REGISTERS = 32;
    public static final int FROM_HOLDER = 0;
    public static final int FROM_CLASS = 1;
    public static final int FROM_HANDLE = 2;

    private Steps() {}

    /** One of the FROM constants, or else the slot is a root's tag. */
    public static int source(int bits) {
      return bits & 3;
    }

    public static int holderRegister(int bits) {
      return register(bits) - ((bits >>> 2) & 1);
    }

    public static boolean isSelected(int bits) {
      return (bits & 8) != 0;
    }

    public static int register(int bits) {
      return (bits >>> 4) & (REGISTERS - 1);
    }

    public static int row(int bits) {
      return bits >>> 9;
    }
  }

  private final long pointer;
  private @Nullable Object @Nullable [] threadRoots;

  /**
   * {@code order.h} gives the layout of the four arrays.
   *
   * @param classes at least as many as the child can meet
   * @param objects at least as many as are live
   */
  public Snapshot(
      long[] landmarks,
      long[] expectations,
      long[] selectedClasses,
      long[] wanted,
      int threads,
      int deadlineSeconds,
      long classes,
      long objects) {
    pointer =
        nativeCreate(
            landmarks,
            expectations,
            selectedClasses,
            wanted,
            threads,
            deadlineSeconds,
            classes,
            objects);
  }

  /** Before the freeze: has the child read the roots from its copy of the threads. */
  public void readFrames() {
    nativeReadFrames(pointer);
  }

  /**
   * Stops the application and forks. Returns how long that took, in nanoseconds. Throws a
   * RuntimeException if the kernel refuses the fork. It needs {@link #readFrames}, and paths can
   * then start at no root but a class or a thread.
   *
   * @param knownObjects what the expectations describe
   */
  public long freeze(Object[] knownObjects) {
    threadRoots = listThreads();
    return nativeFreeze(pointer, knownObjects, threadRoots);
  }

  /**
   * As {@link #freeze}, but JVMTI reports each root during the pause, so paths can start at any.
   *
   * @param subjects objects whose nodes an exported graph must name
   * @param parked virtual threads whose frames JVMTI should report, from the last for as long as
   *     {@code parkedNanos} allows
   * @param rootNanos after this the attempt is given up, and {@link #hasForked} is false
   * @param frameBytes the native memory that HotSpot will take to describe the threads' frames
   */
  public long freezeNamingRoots(
      Object[] knownObjects,
      Object[] subjects,
      Object[] parked,
      long rootNanos,
      long parkedNanos,
      long frameBytes) {
    return nativeFreezeNamingRoots(
        pointer,
        SidecarThread.class,
        knownObjects,
        listThreads(),
        subjects,
        parked,
        rootNanos,
        parkedNanos,
        frameBytes);
  }

  /** A null, this thread, and then the other platform threads from the oldest on. */
  private static @Nullable Object[] listThreads() {
    List<@Nullable Object> threads = new ArrayList<>(Threads.platform());
    threads.removeIf(thread -> thread == Thread.currentThread());
    threads.addAll(0, Arrays.asList(null, Thread.currentThread()));
    return threads.toArray();
  }

  /** Call it before {@link #freeze}. The candidates become the graph's subjects. */
  public void exportTo(GraphExport graph) {
    nativeExportTo(pointer, graph.pointer);
  }

  public boolean hasForked() {
    return nativeHasForked(pointer);
  }

  /**
   * Before the freeze: has {@link #isLive} answer for these, which must stay open until the fork.
   */
  public void askAbout(HeapIteration candidates) {
    nativeAskAbout(pointer, candidates.pointer);
  }

  /**
   * Before the freeze: has the child killed if the headroom falls below the reserve. The gauges
   * must stay open until it has finished, or this is closed.
   */
  public void keepReserve(MemoryGauges gauges, long reserve) {
    nativeKeepReserve(pointer, gauges.pointer, reserve);
  }

  public State await(int millis) {
    return State.values()[nativeAwait(pointer, millis)];
  }

  /** Completes the sentence "The child ...". */
  public String ending() {
    return nativeEnding(pointer);
  }

  /** Waits until the child is gone, and spares a busy application the page faults still to come. */
  public void settle() {
    nativeSettle(pointer);
  }

  /** Roughly how far the child has come. */
  public long objectsMarked() {
    return nativeObjectsMarked(pointer);
  }

  /** A bit for each selection with wanted instances that only named roots can lead to. */
  public long needNamedRoots() {
    return nativeNeedNamedRoots(pointer);
  }

  /** Objects counted only because a slot of a parked virtual thread may be a reference. */
  public long guessed() {
    return nativeGuessed(pointer);
  }

  /** Three numbers a row: a Klass address (zero if out of sight), instances, and their bytes. */
  public long[] rows() {
    return nativeRows(pointer);
  }

  public boolean isLive(int candidate) {
    return nativeIsLive(pointer, candidate);
  }

  /** Returns how many steps were copied: zero at the end. */
  public int copySteps(long first, int[] into) {
    return nativeCopySteps(pointer, first, into);
  }

  /** The row of a class that must be held for as long as {@link #handleAddress} is used. */
  public int handleKeeper(int handle) {
    return nativeHandleKeeper(pointer, handle);
  }

  /** The address of a slot outside the heap that holds an uncompressed reference. */
  public long handleAddress(int handle) {
    return nativeHandleAddress(pointer, handle);
  }

  /** The roots that the steps start from, each at its tag. Drops the tags, so call it once. */
  public @Nullable Object[] takeRoots() {
    return threadRoots != null ? threadRoots : nativeTakeRoots(pointer);
  }

  @Override
  public void close() {
    nativeDestroy(pointer);
  }

  private static native long nativeCreate(
      long[] landmarks,
      long[] expectations,
      long[] selectedClasses,
      long[] wanted,
      int threads,
      int deadlineSeconds,
      long classes,
      long objects);

  private static native void nativeReadFrames(long nativeSnapshot);

  private static native long nativeFreeze(
      long nativeSnapshot, Object[] knownObjects, @Nullable Object[] threads);

  private static native long nativeFreezeNamingRoots(
      long nativeSnapshot,
      Class<?> ownThread,
      Object[] knownObjects,
      @Nullable Object[] threads,
      Object[] subjects,
      Object[] parked,
      long rootNanos,
      long parkedNanos,
      long frameBytes);

  private static native void nativeExportTo(long nativeSnapshot, long graph);

  private static native boolean nativeHasForked(long nativeSnapshot);

  private static native void nativeAskAbout(long nativeSnapshot, long iteration);

  private static native void nativeKeepReserve(long nativeSnapshot, long gauges, long reserve);

  private static native int nativeAwait(long nativeSnapshot, int millis);

  private static native String nativeEnding(long nativeSnapshot);

  private static native void nativeSettle(long nativeSnapshot);

  private static native long nativeObjectsMarked(long nativeSnapshot);

  private static native long nativeNeedNamedRoots(long nativeSnapshot);

  private static native long nativeGuessed(long nativeSnapshot);

  private static native long[] nativeRows(long nativeSnapshot);

  private static native boolean nativeIsLive(long nativeSnapshot, int candidate);

  private static native int nativeCopySteps(long nativeSnapshot, long first, int[] into);

  private static native int nativeHandleKeeper(long nativeSnapshot, int handle);

  private static native long nativeHandleAddress(long nativeSnapshot, int handle);

  private static native @Nullable Object[] nativeTakeRoots(long nativeSnapshot);

  private static native void nativeDestroy(long nativeSnapshot);
}
