package io.heapside.retention;

import io.heapside.heap.graph.WorkFiles;
import io.heapside.jni.MappedFile;
import io.heapside.retention.graph.Words;
import jdk.internal.misc.Unsafe;

/** Words in a mapped file. Every index is checked against the blocks that the file has. */
final class MappedWords implements Words {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long LEAST_GROWTH = 16 * 1024;

  private final WorkFiles files;
  private final MappedFile file;
  private final long address;
  private long capacity;
  private long length;
  private boolean closed;

  /** Takes over a file whose first {@code length} words are reserved. */
  MappedWords(WorkFiles files, MappedFile file, long length, long capacity) {
    this.files = files;
    this.file = file;
    this.length = length;
    this.capacity = capacity;
    address = file.address();
  }

  static MappedWords growable(WorkFiles files, long capacity) {
    return new MappedWords(files, files.create(capacity * Integer.BYTES), 0, capacity);
  }

  @Override
  public int get(long index) {
    return UNSAFE.getInt(addressOf(index));
  }

  @Override
  public void set(long index, int value) {
    UNSAFE.putInt(addressOf(index), value);
  }

  private long addressOf(long index) {
    if (index < 0 || index >= length) {
      throw new IndexOutOfBoundsException(index);
    }
    return address + index * Integer.BYTES;
  }

  @Override
  public void ensure(long wanted) {
    if (wanted > length) {
      grow(wanted);
    }
  }

  private void grow(long wanted) {
    if (wanted > capacity) {
      throw new IndexOutOfBoundsException(wanted);
    }
    long next = Math.min(capacity, Math.max(wanted, length + length / 16 + LEAST_GROWTH));
    files.extend(file, length * Integer.BYTES, next * Integer.BYTES);
    length = next;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      length = 0;
      capacity = 0;
      file.close();
    }
  }
}
