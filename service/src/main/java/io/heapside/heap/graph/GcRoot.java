package io.heapside.heap.graph;

import io.heapside.jni.GraphExport;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What holds one of the graph's roots.
 *
 * @param threadId zero unless a frame holds it
 * @param frame a class and a method
 */
public record GcRoot(
    Kind kind,
    @Nullable String thread,
    long threadId,
    @Nullable String frame,
    WeakReference<Object> object) {

  public enum Kind {
    THREAD,
    STACK_LOCAL,
    JNI_LOCAL,
    JNI_GLOBAL,
    JVM;

    private static Kind ofJvmti(long referenceKind) {
      return switch ((int) referenceKind) {
        case 21 -> JNI_GLOBAL;
        case 24 -> STACK_LOCAL;
        case 25 -> JNI_LOCAL;
        case 26 -> THREAD;
        default -> JVM;
      };
    }
  }

  /** By root number, as {@code objects} are. */
  static List<GcRoot> all(GraphExport export, @Nullable Object[] objects) {
    long[] entries = export.roots();
    Map<Long, @Nullable String> frames = new HashMap<>();
    List<GcRoot> roots = new ArrayList<>();
    for (int at = 0; at < entries.length; at += 4) {
      long method = entries[at + 3];
      roots.add(
          new GcRoot(
              Kind.ofJvmti(entries[at]),
              objects[(int) entries[at + 1]] instanceof Thread thread ? thread.getName() : null,
              entries[at + 2],
              method == 0 ? null : frames.computeIfAbsent(method, GraphExport::frame),
              new WeakReference<>(objects[at / 4])));
    }
    return roots;
  }
}
