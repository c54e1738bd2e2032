package io.heapside.bench.shapes;

import io.heapside.bench.app.Cell;
import io.heapside.bench.app.ReferenceApp;
import io.heapside.bench.app.Session;
import io.heapside.bench.app.ShapeApp;
import io.heapside.bench.app.ShapeApp.Form;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A heap to ask about. One static field retains all of its items, which have serial numbers. */
public enum Shape {
  REFERENCE_200K("The reference heap, 200 thousand objects", null, 22_000),
  REFERENCE_20M("The reference heap, 20 million objects", null, 2_200_000),
  REFERENCE_200M("The reference heap, 200 million objects", null, 22_000_000),
  LIST("A linked list of 2 million nodes", Form.LIST, 2_000_000),
  SHUFFLED_LIST("The same list, its nodes in random order", Form.SHUFFLED_LIST, 2_000_000),
  TREE("A tree of 2 million nodes, 125,000 deep", Form.TREE, 2_000_000),
  ARRAYS("Eight arrays of 64 MiB, half of them of references", Form.ARRAYS, 4),
  CLASSES("50,000 classes", Form.CLASSES, 50_000),
  THREADS("5,000 platform threads, 30 frames deep", Form.THREADS, 5_000),
  VIRTUAL_THREADS("100,000 virtual threads, 30 frames deep", Form.VIRTUAL_THREADS, 100_000),
  KAFKA("A Kafka broker under load", Form.KAFKA, 10_000),
  TOMCAT("Tomcat under load", Form.TOMCAT, 10_000);

  final String title;
  final int items;
  private final @Nullable Form form;

  Shape(String title, @Nullable Form form, int items) {
    this.title = title;
    this.form = form;
    this.items = items;
  }

  boolean isReference() {
    return form == null;
  }

  boolean isServer() {
    return this == KAFKA || this == TOMCAT;
  }

  Class<?> app() {
    return isReference() ? ReferenceApp.class : ShapeApp.class;
  }

  List<String> arguments() {
    return form == null ? List.of("" + items) : List.of(form.name(), "" + items);
  }

  List<String> flags() {
    return List.of(this == REFERENCE_200M ? "-Xmx9g" : "-Xmx3g", "-XX:+UseG1GC");
  }

  Class<?> itemClass() {
    return isReference() ? Session.class : Cell.class;
  }

  /** The static field of the {@link #app}. */
  String holder() {
    return isReference() ? "sessions" : "held";
  }

  /** Whether the {@link #holder} retains nearly all of the live heap. */
  boolean fillsTheHeap() {
    return items > 1_000_000 || this == ARRAYS || this == REFERENCE_200K;
  }

  long referencesToLastItem() {
    return this == ARRAYS ? 1 + ShapeApp.ARRAY_BYTES / 4 : 1;
  }

  /** How many of its threads hold a {@link ShapeApp.Local}. */
  int threads() {
    return this == THREADS || this == VIRTUAL_THREADS ? items : 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
