package io.heapside.heap.snapshot;

import io.heapside.heap.scan.Selection;
import io.heapside.jni.Snapshot;
import io.heapside.jni.Snapshot.Steps;
import io.heapside.object.Visibility;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Follows the child's paths through the live heap, while the application runs. A field is read only
 * from an object of exactly the class that the child saw, so a changed heap cannot cause a bad
 * read.
 *
 * <p>An object that is still at its address in the snapshot is the one that the child meant. Any
 * other has been moved by a collection, or has taken that one's place, and may then be reached by a
 * second path too. Those wait until the end, when repeats can be told.
 */
final class Replay {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long PROBE = UNSAFE.objectFieldOffset(Probe.class, "object");
  private static final int STEPS_PER_COPY = 1024;

  /** Bounds the memory when a collection has moved everything. */
  private static final int MAX_DISPLACED = 1 << 20;

  private final Snapshot snapshot;
  private final @Nullable Class<?>[] rowClasses;
  private final @Nullable Object[] roots;
  private final boolean compressedOops;

  private final int[] steps = new int[STEPS_PER_COPY * Steps.INTS];
  private @Nullable Object[] registers = new Object[Steps.REGISTERS];
  private final BitSet stepsInPlace = new BitSet();
  private final List<Object> displaced = new ArrayList<>();

  private Probe probe = new Probe();

  /** A field through which a reference can be read as a number. */
  private static final class Probe {
    @SuppressWarnings("UnusedVariable")
    @Nullable Object object;
  }

  Replay(
      Snapshot snapshot,
      @Nullable Class<?>[] rowClasses,
      @Nullable Object[] roots,
      boolean compressedOops) {
    this.snapshot = snapshot;
    this.rowClasses = rowClasses;
    this.roots = roots;
    this.compressedOops = compressedOops;
  }

  void run(Selection selection, Predicate<Object> visitor) {
    boolean[] selectedRows = new boolean[rowClasses.length];
    for (int row = 0; row < selectedRows.length; row++) {
      Class<?> type = rowClasses[row];
      selectedRows[row] = type != null && selection.matches(type);
    }
    int count;
    for (int first = 0; (count = snapshot.copySteps(first, steps)) > 0; first += count) {
      // Kept young: G1 needs a memory fence for each reference stored in an old object.
      registers = registers.clone();
      probe = new Probe();
      if (!runCopied(first, count, selectedRows, visitor)
          || (displaced.size() >= MAX_DISPLACED && !passDisplaced(visitor))) {
        return;
      }
    }
    passDisplaced(visitor);
  }

  private boolean runCopied(
      int first, int count, boolean[] selectedRows, Predicate<Object> visitor) {
    for (int i = 0; i < count; i++) {
      int bits = steps[i * Steps.INTS + 2];
      int row = Steps.row(bits);
      Object object = fetch(bits, steps[i * Steps.INTS]);
      if (object == null || object.getClass() != rowClasses[row]) {
        registers[Steps.register(bits)] = null;
        continue;
      }
      registers[Steps.register(bits)] = object;
      if (!Steps.isSelected(bits) || !selectedRows[row]) {
        continue;
      }
      if (addressOf(object) == steps[i * Steps.INTS + 1]) {
        stepsInPlace.set(first + i);
        if (!visitor.test(object)) {
          return false;
        }
      } else if (!Visibility.isOwnObject(object)) {
        displaced.add(object);
      }
    }
    return true;
  }

  private @Nullable Object fetch(int bits, int slot) {
    return switch (Steps.source(bits)) {
      case Steps.FROM_HOLDER -> fromHolder(registers[Steps.holderRegister(bits)], slot);
      case Steps.FROM_CLASS -> rowClasses[slot];
      case Steps.FROM_HANDLE -> fromHandle(slot);
      default -> roots[slot];
    };
  }

  private static @Nullable Object fromHolder(@Nullable Object holder, int slot) {
    if (holder instanceof Object[] array) {
      return slot < array.length ? array[slot] : null;
    }
    return holder == null ? null : UNSAFE.getReference(holder, slot);
  }

  private @Nullable Object fromHandle(int handle) {
    boolean isKeptAlive = rowClasses[snapshot.handleKeeper(handle)] != null;
    return isKeptAlive ? UNSAFE.getUncompressedObject(snapshot.handleAddress(handle)) : null;
  }

  /** As the child writes it in a step. The next collection may change it. */
  private int addressOf(Object object) {
    probe.object = object;
    return compressedOops
        ? UNSAFE.getInt(probe, PROBE)
        : (int) (UNSAFE.getLong(probe, PROBE) >>> 3);
  }

  /** Returns false if the visitor did. Overwrites the copied steps. */
  private boolean passDisplaced(Predicate<Object> visitor) {
    if (displaced.isEmpty()) {
      return true;
    }
    long[] byAddress = new long[displaced.size()];
    for (int i = 0; i < byAddress.length; i++) {
      byAddress[i] = (long) addressOf(displaced.get(i)) << 32 | i;
    }
    Arrays.sort(byAddress);
    BitSet repeats = new BitSet();
    int count;
    for (int first = 0;
        first < stepsInPlace.length() && (count = snapshot.copySteps(first, steps)) > 0;
        first += count) {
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
    }
    Object previous = null;
    for (int i = 0; i < byAddress.length; i++) {
      Object object = displaced.get((int) byAddress[i]);
      if (object != previous && !repeats.get(i) && !visitor.test(object)) {
        return false;
      }
      previous = object;
    }
    displaced.clear();
    return true;
  }
}
