package io.heapside.query;

import io.heapside.object.filter.Evaluator;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Takes the matches of a query, from several threads, and keeps a bounded part of them. */
interface Sink {
  /** For all the keys that one query keeps. A big number counts by its size. */
  int MAX_KEY_CHARACTERS = 3_000_000;

  /**
   * Takes one match.
   *
   * @param key the evaluator of what to sort or group by, for the calling thread
   * @param position where the scan found it
   * @throws io.heapside.object.filter.Fault if the key has no answer
   */
  void accept(Object match, @Nullable Evaluator key, long position);

  static int charactersOf(@Nullable Object key) {
    if (key instanceof BigDecimal decimal) {
      return decimal.unscaledValue().bitLength() / Character.SIZE;
    }
    return key instanceof String text ? text.length() : 0;
  }
}
