package io.heapside.jni;

import io.heapside.bridge.JNINamespace;
import org.jspecify.annotations.Nullable;

/** One walk of the live heap with JVMTI's FollowReferences. Closing it drops all its tags. */
@JNINamespace("heapside")
public final class HeapWalk implements AutoCloseable {
  /** The class or loader is Heapside's own: neither it nor its instances are followed. */
  public static final long OWN = 1;

  public static final long VARIES_IN_SIZE = 2;
  public static final long PRIMITIVE_ARRAY = 4;

  /** An earlier walk has reached the class or loader, so the gates open for what it holds. */
  public static final long REACHED = 8;

  /** Only beside {@link #VARIES_IN_SIZE}. */
  public static final long OBJECT_ARRAY = 16;

  private final long pointer;

  /**
   * @param rules for each class or loader: its flags, the mask of the selections that want its
   *     instances, and the JVMTI indexes of two fields not to follow (or -1)
   * @param wanted for each selection, how many objects to tag
   * @param maxTags the walk is abandoned if it needs more
   */
  public HeapWalk(long[] rules, long[] wanted, long maxTags) {
    pointer = nativeCreate(rules, wanted, maxTags);
  }

  /**
   * Stops the application for at most about {@code nanos}, and returns how long it did.
   *
   * <p>A gate supplies references that JVMTI does not report. It is an array whose element 0 is the
   * next gate or null. Each other element is followed if the walk has by then reached its owner.
   *
   * @param known the classes and loaders, in the order of the rules
   * @param gateOwners for each element of a gate, its owner's index in {@code known} plus one
   */
  public long run(Object[] known, @Nullable Object[] firstGate, long[] gateOwners, long nanos) {
    return nativeRun(pointer, known, firstGate, gateOwners, nanos);
  }

  /** Call it before {@link #run}, on a walk with no selections. It then tags every object. */
  public void recordTo(EdgeList edges) {
    nativeRecordTo(pointer, edges.pointer);
  }

  public boolean ranOutOfTags() {
    return nativeRanOutOfTags(pointer);
  }

  /** False if the time ran out. */
  public boolean isComplete() {
    return nativeIsComplete(pointer);
  }

  /** Whether the walk reached an owner only after the last gate. */
  public boolean missedGate() {
    return nativeMissedGate(pointer);
  }

  /**
   * Three numbers for the classes that were not known, then three for each that was: instances,
   * their bytes, and how often the class or loader itself was reached.
   */
  public long[] tallies() {
    return nativeTallies(pointer);
  }

  /** Of all the objects so far, also if the walk was abandoned. */
  public long countedBytes() {
    long[] tallies = tallies();
    long bytes = 0;
    for (int i = 1; i < tallies.length; i += 3) {
      bytes += tallies[i];
    }
    return bytes;
  }

  /** The instances of the classes that were not known, as far as they are still alive. */
  public Object[] ofLateClasses() {
    return nativeOfLateClasses(pointer);
  }

  public int batches() {
    return nativeBatches(pointer);
  }

  /** Some of the selected objects. Known classes and loaders are never among them. */
  public Object[] batch(int batch) {
    return nativeBatch(pointer, batch);
  }

  @Override
  public void close() {
    nativeDestroy(pointer);
  }

  private static native long nativeCreate(long[] rules, long[] wanted, long maxTags);

  private static native boolean nativeRanOutOfTags(long nativeHeapWalk);

  private static native long nativeRun(
      long nativeHeapWalk, Object[] known, @Nullable Object[] gates, long[] gateOwners, long nanos);

  private static native void nativeRecordTo(long nativeHeapWalk, long edges);

  private static native boolean nativeIsComplete(long nativeHeapWalk);

  private static native boolean nativeMissedGate(long nativeHeapWalk);

  private static native long[] nativeTallies(long nativeHeapWalk);

  private static native Object[] nativeOfLateClasses(long nativeHeapWalk);

  private static native int nativeBatches(long nativeHeapWalk);

  private static native Object[] nativeBatch(long nativeHeapWalk, int batch);

  private static native void nativeDestroy(long nativeHeapWalk);
}
