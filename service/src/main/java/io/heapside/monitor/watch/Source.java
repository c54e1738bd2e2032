package io.heapside.monitor.watch;

import io.heapside.base.NearestNames;
import io.heapside.heap.Instances;
import io.heapside.jni.Classes;
import io.heapside.monitor.watch.Status.State;
import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What is known of one {@link Target}. The finder writes it and all others read it. */
final class Source {
  /** The result of one look. It keeps no class and no instance alive. */
  record Found(
      Status status,
      List<WeakReference<Class<?>>> weakClasses,
      List<WeakReference<Object>> instances,
      long count,
      long bytes) {

    List<Class<?>> classes() {
      return weakClasses.stream()
          .<Class<?>>map(WeakReference::get)
          .filter(Objects::nonNull)
          .toList();
    }
  }

  final Target target;
  private volatile Found found =
      nothing(new Status(State.PENDING, "Heapside has not looked for it yet."));

  Source(Target target) {
    this.target = target;
  }

  Found found() {
    return found;
  }

  void notFound(Status status) {
    found = nothing(status);
  }

  void foundStatic(List<Class<?>> classes, ValueReader reader) {
    Status status = new Status(State.PENDING, target.className() + " is not initialized yet.");
    for (Class<?> type : classes.stream().filter(Classes::isInitialized).toList()) {
      String field = Objects.requireNonNull(target.staticField());
      Map<String, Value> statics = reader.statics(type);
      if (statics.containsKey(field)) {
        status = Status.OK;
        break;
      }
      status =
          Status.failed(
              "%s declares no static field '%s'.%s"
                  .formatted(
                      type.getTypeName(), field, NearestNames.hint(field, statics.keySet())));
    }
    found = new Found(status, weakly(classes), List.of(), 0, 0);
  }

  void scanned(List<Class<?>> classes, Instances instances, long limit) {
    List<WeakReference<Object>> held = new ArrayList<>();
    long missing = instances.forEach(object -> held.add(new WeakReference<>(object)));
    Status status = Status.OK;
    if (!target.isCountOnly() && instances.count() > limit) {
      status =
          new Status(
              State.INCOMPLETE,
              "There are %d instances, and at most %d are held. Watch the object that holds them, or list the class under 'classes'."
                  .formatted(instances.count(), limit));
    } else if (missing > 0) {
      status =
          new Status(
              State.INCOMPLETE,
              "%d of %d instances died or changed holders during the scan. A larger maxPause may find them."
                  .formatted(missing, instances.count()));
    }
    found = new Found(status, weakly(classes), held, instances.count(), instances.bytes());
  }

  /** The instances of an earlier scan stay in use. */
  void refused(String reason) {
    Found last = found;
    State state = last.weakClasses.isEmpty() ? State.FAILED : State.STALE;
    Status status = new Status(state, "The last scan was refused. " + reason);
    found =
        new Found(
            last.status.state() == State.INCOMPLETE ? last.status : status,
            last.weakClasses,
            last.instances,
            last.count,
            last.bytes);
  }

  /**
   * Those that are not collected yet; for a static field, its {@link Value} unless that is null.
   */
  List<Object> objects(Found from, ValueReader reader) {
    String field = target.staticField();
    if (field == null) {
      return from.instances.stream().map(WeakReference::get).filter(Objects::nonNull).toList();
    }
    return from.classes().stream()
        .map(type -> reader.statics(type).get(field))
        .filter(value -> value != null && !value.isNull())
        .map(Object.class::cast)
        .toList();
  }

  private static Found nothing(Status status) {
    return new Found(status, List.of(), List.of(), 0, 0);
  }

  private static List<WeakReference<Class<?>>> weakly(List<Class<?>> classes) {
    return classes.stream().map(type -> new WeakReference<Class<?>>(type)).toList();
  }
}
