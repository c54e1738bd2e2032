package io.heapside.retention.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.heapside.heap.graph.GcRoot;
import io.heapside.retention.Field;
import org.jspecify.annotations.Nullable;

/** Where a path begins. */
public record Root(
    String kind,
    String description,
    @JsonProperty("class") @Nullable String className,
    @Nullable String field,
    @Nullable String thread,
    @Nullable Long threadId,
    @Nullable String frame) {

  static Root of(Field field) {
    String description = "static field " + field.owner() + "." + field.name();
    return new Root("staticField", description, field.owner(), field.name(), null, null, null);
  }

  static Root of(GcRoot root) {
    String thread = root.thread() == null ? "#" + root.threadId() : Phrases.quoted(root.thread());
    String where = (root.frame() == null ? "" : " in " + root.frame()) + " on thread " + thread;
    return switch (root.kind()) {
      case THREAD -> of("thread", root.thread() == null ? "a thread" : "thread " + thread, root);
      case STACK_LOCAL -> of("stackLocal", "a local variable" + where, root);
      case JNI_LOCAL -> of("jniLocal", "a JNI local reference" + where, root);
      case JNI_GLOBAL -> of("jniGlobal", "a JNI global reference", root);
      case JVM -> of("jvm", "the JVM itself", root);
    };
  }

  private static Root of(String kind, String description, GcRoot root) {
    Long threadId = root.threadId() == 0 ? null : root.threadId();
    return new Root(kind, description, null, null, root.thread(), threadId, root.frame());
  }
}
