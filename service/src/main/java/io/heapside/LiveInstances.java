package io.heapside;

import io.heapside.base.Problem;
import io.heapside.config.EngineChoice;
import io.heapside.config.Options;
import io.heapside.heap.Heap;
import io.heapside.heap.Instances;
import io.heapside.heap.ScanOptions;
import io.heapside.heap.scan.Selection;
import io.heapside.jni.NativeLibrary;
import io.heapside.object.Inspector;
import io.heapside.object.model.SecretNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One scan for Java code, with no server around it. */
final class LiveInstances {
  private LiveInstances() {}

  /** A list that is short of a live object would let a leak pass, so that is an error. */
  static List<Object> of(Class<?> type, String arguments) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    // A test wants its answer more than a short pause.
    environment.putIfAbsent("HEAPSIDE_MAX_PAUSE", "1m");
    Options options = Options.load(arguments, environment);
    NativeLibrary.load(options.workDir());
    Selection selection = new Selection(List.of(type), true, Selection.ALL);
    try (Heap heap = new Heap(options, new Inspector(new SecretNames(null, null)).loaders())) {
      EngineChoice engine = options.engine();
      while (true) {
        ScanOptions allowed =
            new ScanOptions(engine, options.maxPause(), Duration.ZERO, () -> false);
        try (Instances found = heap.instances(selection, allowed)) {
          List<Object> objects = new ArrayList<>();
          long missing = found.forEach(objects::add);
          // The jvmti engine misses only what has been collected since.
          if (missing == 0 || found.cost().engine().equals(EngineChoice.JVMTI.word())) {
            return objects;
          }
          if (engine == EngineChoice.SNAPSHOT) {
            throw new Problem(
                Problem.Kind.UNAVAILABLE,
                missing + " instances died or changed holders during the scan. Pass engine=auto.");
          }
        }
        engine = EngineChoice.JVMTI;
      }
    }
  }
}
