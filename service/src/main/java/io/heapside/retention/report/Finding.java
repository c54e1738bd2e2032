package io.heapside.retention.report;

import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A suspect, before it is put into words.
 *
 * @param example the node whose path is shown
 * @param pin the node whose holder is to blame
 * @param members visits the nodes whose retained sets make up the bytes
 * @param name of a ThreadLocal, the field that has it
 */
record Finding(
    Kind kind,
    long bytes,
    long count,
    int example,
    int pin,
    Consumer<IntConsumer> members,
    @Nullable String name) {

  enum Kind {
    COLLECTION("collection"),
    OBJECT("object"),
    MANY_HOLDERS("manyHolders"),
    THREAD_LOCAL("threadLocal"),
    CLASS_LOADER("classLoader");

    final String spelling;

    Kind(String spelling) {
      this.spelling = spelling;
    }
  }
}
