package io.heapside.heap.snapshot;

import io.heapside.jni.Classes;
import java.lang.ref.PhantomReference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The self-test: an object of each shape, with its size as JVMTI gives it and its number of strong
 * or soft references to the first. Every child must read the same before it marks anything.
 */
final class KnownObjects {
  private static final Object TARGET = new Object();

  @SuppressWarnings("UnusedVariable")
  private static class Base {
    final long before = -1;
    final Object inherited = TARGET;
  }

  @SuppressWarnings("UnusedVariable")
  private static final class Derived extends Base {
    final byte between = -1;
    final Object declared = TARGET;
  }

  private final List<Object> objects = new ArrayList<>();
  private final LongStream.Builder expected = LongStream.builder();
  private final long[] expectations;

  KnownObjects() {
    expect(TARGET, 0);
    expect(new Derived(), 2);
    expect(new Object[] {TARGET, null, TARGET, "", TARGET}, 3);
    expect(new Object[0], 0);
    expect(new byte[13], 0);
    expect(new char[6], 0);
    expect(new long[3], 0);
    expect(new SoftReference<>(TARGET), 1);
    expect(new WeakReference<>(TARGET), 0);
    expect(new PhantomReference<>(TARGET, null), 0);
    expect(KnownObjects.class, 1);
    expectations = expected.build().toArray();
  }

  Object[] objects() {
    return objects.toArray();
  }

  /** As {@code struct Expectation} in order.h. */
  long[] expectations() {
    return expectations;
  }

  private void expect(Object object, int references) {
    objects.add(object);
    expected.add(Classes.sizeOf(object)).add(references);
  }
}
