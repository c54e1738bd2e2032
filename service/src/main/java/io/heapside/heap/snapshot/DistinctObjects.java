package io.heapside.heap.snapshot;

import io.heapside.jni.Snapshot;
import io.heapside.jni.Snapshot.Steps;
import io.heapside.object.Visibility;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Passes on what a replay finds, each object once. Where the application has changed a reference,
 * two paths can lead to one object.
 *
 * <p>An object that is still at its address in the snapshot is the one that the child meant. Any
 * other is displaced: a collection has moved it, or it has taken that one's place. Up to a million
 * objects are held back, and compared by address at one instant, which is exact. Beyond that, those
 * in place go ahead. A collection may then move one, so that its repeat cannot be told; so at any
 * sign of change, the displaced are left out.
 */
final class DistinctObjects {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long PROBE = UNSAFE.objectFieldOffset(Probe.class, "object");
  private static final int MAX_HELD = 1 << 20;
  private static final int ATTEMPTS = 10;

  /** A field through which a reference can be read as a number. */
  private static final class Probe {
    @SuppressWarnings("UnusedVariable")
    @Nullable Object object;
  }

  private final Snapshot snapshot;
  private final boolean compressedOops;
  private final Predicate<Object> visitor;
  private final BitSet stepsInPlace = new BitSet();

  /** In short lists: a long one would be a humongous allocation, at which G1 may begin to mark. */
  private final Deque<List<Object>> heldInPlace = new ArrayDeque<>();

  private int countHeldInPlace;
  private List<Object> inPlace = new ArrayList<>();
  private List<Object> displaced = new ArrayList<>();
  private Probe probe = new Probe();
  private boolean goesAhead;
  private boolean sawChange;

  /** If too many are expected, none is held back, and the visitor finds them still in the cache. */
  DistinctObjects(
      Snapshot snapshot, boolean compressedOops, long expected, Predicate<Object> visitor) {
    goesAhead = expected >= MAX_HELD;
    this.snapshot = snapshot;
    this.compressedOops = compressedOops;
    this.visitor = visitor;
  }

  /** The object is null if the step's path has failed. */
  void add(int step, @Nullable Object object, int addressInSnapshot) {
    if (object != null && addressOf(object) == addressInSnapshot) {
      stepsInPlace.set(step);
      inPlace.add(object);
    } else if (object == null || Visibility.isOwnObject(object)) {
      sawChange = true;
    } else {
      displaced.add(object);
    }
  }

  /** Call now and then, and before {@link #finish}. Returns false once the visitor has. */
  boolean passOn() {
    // Kept young, as are the lists: G1 needs a memory fence for each store into an old object.
    probe = new Probe();
    heldInPlace.add(inPlace);
    countHeldInPlace += inPlace.size();
    inPlace = new ArrayList<>(inPlace.size());
    goesAhead |= countHeldInPlace + displaced.size() >= MAX_HELD;
    return !goesAhead || (passInPlace() && (displaced.size() < MAX_HELD || passDisplaced()));
  }

  void finish() {
    if (!goesAhead && !displaced.isEmpty()) {
      heldInPlace.forEach(displaced::addAll);
      heldInPlace.clear();
    }
    if (passInPlace() && !displaced.isEmpty()) {
      passDisplaced();
    }
  }

  private boolean passInPlace() {
    countHeldInPlace = 0;
    while (!heldInPlace.isEmpty()) {
      for (Object object : heldInPlace.remove()) {
        if (!visitor.test(object)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean passDisplaced() {
    List<Object> objects = displaced;
    displaced = new ArrayList<>();
    long[] byAddress = sortedByAddress(objects);
    BitSet repeats = goesAhead ? repeatsOfThoseInPlace(byAddress) : new BitSet();
    for (int i = 1; i < byAddress.length; i++) {
      if (objects.get((int) byAddress[i]) == objects.get((int) byAddress[i - 1])) {
        repeats.set(i);
      }
    }
    sawChange |= !repeats.isEmpty();
    if (goesAhead && sawChange) {
      return true;
    }
    for (int i = repeats.nextClearBit(0); i < byAddress.length; i = repeats.nextClearBit(i + 1)) {
      if (!visitor.test(objects.get((int) byAddress[i]))) {
        return false;
      }
    }
    return true;
  }

  /** Each address above its object's index. Empty if a collection came between on every attempt. */
  private long[] sortedByAddress(List<Object> objects) {
    long[] byAddress = new long[objects.size()];
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Arrays.setAll(byAddress, i -> (long) addressOf(objects.get(i)) << 32 | i);
      if (Arrays.stream(byAddress).allMatch(at -> addressOf(objects.get((int) at)) == at >> 32)) {
        Arrays.sort(byAddress);
        return byAddress;
      }
    }
    return new long[0];
  }

  private BitSet repeatsOfThoseInPlace(long[] byAddress) {
    BitSet repeats = new BitSet();
    int[] steps = new int[1024 * Steps.INTS];
    for (int first = stepsInPlace.nextSetBit(0); first >= 0; ) {
      int count = snapshot.copySteps(first, steps);
      for (int i = 0; i < count; i++) {
        if (stepsInPlace.get(first + i)) {
          int address = steps[i * Steps.INTS + 1];
          int found = Arrays.binarySearch(byAddress, (long) address << 32);
          int at = found < 0 ? -found - 1 : found;
          if (at < byAddress.length && byAddress[at] >> 32 == address) {
            repeats.set(at);
          }
        }
      }
      first = stepsInPlace.nextSetBit(first + count);
    }
    return repeats;
  }

  /** As the child writes it in a step. The next collection may change it. */
  private int addressOf(Object object) {
    probe.object = object;
    return compressedOops
        ? UNSAFE.getInt(probe, PROBE)
        : (int) (UNSAFE.getLong(probe, PROBE) >>> 3);
  }
}
