package io.heapside.object.model;

import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The unmasked contents of a container. An element of a list may have a key too: the name that
 * decides whether it is masked, as in a map's view of its values.
 *
 * @param bucket visits the entries that a key with the given hash code would be among
 */
record Items(boolean isMap, long length, Scan scan, @Nullable Scan bucket) {
  interface Reader {
    @Nullable Items read(Walk walk, Object container);
  }

  interface Visitor {
    /** Returns whether to go on. */
    boolean visit(@Nullable Object key, @Nullable Object value);
  }

  interface Scan {
    void run(long from, Visitor visitor);
  }

  static Items indexed(long length, LongFunction<@Nullable Object> element) {
    Scan scan =
        (from, visitor) -> {
          long i = from;
          while (i < length && visitor.visit(null, element.apply(i))) {
            i++;
          }
        };
    return new Items(false, Math.max(length, 0), scan, null);
  }

  /** For a container that can be read only from its start. */
  static Items linked(boolean isMap, long length, Consumer<Visitor> all) {
    Scan scan =
        (from, visitor) -> {
          long[] seen = {0};
          all.accept((key, value) -> seen[0]++ < from || visitor.visit(key, value));
        };
    return new Items(isMap, Math.max(length, 0), scan, null);
  }

  /** For a linked container that does not keep its size. */
  static Items counted(boolean isMap, Consumer<Visitor> all) {
    long[] length = {0};
    all.accept((key, value) -> ++length[0] > 0);
    return linked(isMap, length[0], all);
  }

  Items withBucket(Scan bucket) {
    return new Items(isMap, length, scan, bucket);
  }

  Items keys() {
    Scan keys = (from, visitor) -> scan.run(from, (key, value) -> visitor.visit(null, key));
    return new Items(false, length, keys, null);
  }

  Items values() {
    return new Items(false, length, scan, null);
  }

  Items window(long offset, long size) {
    Scan shifted = (from, visitor) -> scan.run(offset + from, visitor);
    return new Items(false, Math.max(0, Math.min(size, length - offset)), shifted, null);
  }
}
