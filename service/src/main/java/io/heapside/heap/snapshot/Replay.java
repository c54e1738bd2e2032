package io.heapside.heap.snapshot;

import io.heapside.heap.scan.Selection;
import io.heapside.jni.Snapshot;
import io.heapside.jni.Snapshot.Steps;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Follows the child's paths through the live heap, while the application runs. A field is read only
 * from an object of exactly the class that the child saw, so a changed heap cannot cause a bad
 * read.
 */
final class Replay {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final int STEPS_PER_COPY = 1024;

  private final Snapshot snapshot;
  private final @Nullable Class<?>[] rowClasses;
  private final @Nullable Object[] roots;
  private final int[] steps = new int[STEPS_PER_COPY * Steps.INTS];
  private @Nullable Object[] registers = new Object[Steps.REGISTERS];

  Replay(Snapshot snapshot, @Nullable Class<?>[] rowClasses, @Nullable Object[] roots) {
    this.snapshot = snapshot;
    this.rowClasses = rowClasses;
    this.roots = roots;
  }

  void run(Selection selection, DistinctObjects found) {
    boolean[] selectedRows = new boolean[rowClasses.length];
    for (int row = 0; row < selectedRows.length; row++) {
      Class<?> type = rowClasses[row];
      selectedRows[row] = type != null && selection.matches(type);
    }
    int count;
    for (int first = 0; (count = snapshot.copySteps(first, steps)) > 0; first += count) {
      // Kept young: G1 needs a memory fence for each reference stored in an old object.
      registers = registers.clone();
      runCopied(first, count, selectedRows, found);
      if (!found.passOn()) {
        return;
      }
    }
    found.finish();
  }

  private void runCopied(int first, int count, boolean[] selectedRows, DistinctObjects found) {
    for (int i = 0; i < count; i++) {
      int bits = steps[i * Steps.INTS + 2];
      int row = Steps.row(bits);
      Object object = fetch(bits, steps[i * Steps.INTS]);
      if (object != null && object.getClass() != rowClasses[row]) {
        object = null;
      }
      registers[Steps.register(bits)] = object;
      if (Steps.isSelected(bits) && selectedRows[row]) {
        found.add(first + i, object, steps[i * Steps.INTS + 1]);
      }
    }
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
}
