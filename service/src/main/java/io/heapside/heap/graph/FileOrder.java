package io.heapside.heap.graph;

import io.heapside.base.HeapUse;
import io.heapside.base.Problem;
import io.heapside.heap.scan.GraphOrder;
import io.heapside.heap.scan.ScanFailure;
import io.heapside.jni.EdgeList;
import io.heapside.jni.GraphExport;
import io.heapside.jni.MappedFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** One export to a file. Closing it removes the file, unless that was taken. */
final class FileOrder implements GraphOrder, AutoCloseable {
  private static final long MAX_BYTES = (long) Integer.MAX_VALUE * Integer.BYTES;
  private static final long LEAST_BYTES = HeapUse.MIB;

  private final WorkFiles files;
  private final Object[] subjects;
  private final long capacity;
  private final MappedFile file;
  private final GraphExport export;
  private @Nullable EdgeList edges;
  private List<@Nullable Class<?>> types = List.of();
  private List<GcRoot> roots = List.of();
  private @Nullable Problem refusal;
  private boolean taken;

  FileOrder(WorkFiles files, Object[] subjects, boolean digests) {
    this.files = files;
    this.subjects = subjects;
    // The file is sparse, so this bounds what a child can take and costs nothing itself.
    long ample = Math.min(MAX_BYTES, 8 * HeapUse.used() + 64 * HeapUse.MIB);
    capacity = Math.min(ample, files.spareDisk());
    if (capacity < LEAST_BYTES) {
      throw files.diskFull();
    }
    file = files.create(capacity);
    try {
      export = new GraphExport(file, capacity / Integer.BYTES, digests);
    } catch (RuntimeException | Error e) {
      file.close();
      throw e;
    }
  }

  @Override
  public Object[] subjects() {
    return subjects;
  }

  @Override
  public GraphExport forChild() {
    files.onDisk(() -> file.setLength(capacity));
    files.onDisk(() -> file.reserve(0, Integer.BYTES, true));
    return export;
  }

  @Override
  public void forked(@Nullable Class<?>[] rows, @Nullable Object[] rootObjects) {
    types = Arrays.asList(rows);
    roots = GcRoot.all(export, rootObjects);
  }

  @Override
  public EdgeList forWalk() {
    if (edges == null) {
      edges = new EdgeList(export, files.spareMemory());
    }
    return edges;
  }

  @Override
  public Duration walked(Object[] known, Duration pause) throws ScanFailure {
    EdgeList walked = Objects.requireNonNull(edges);
    if (walked.hasOverflowed()) {
      throw ScanFailure.afterPause("too little memory is left to tag every object", pause);
    }
    long start = System.nanoTime();
    @Nullable Object[] rootObjects = walked.takeRoots();
    Duration rootPause = Duration.ofNanos(System.nanoTime() - start);
    roots = GcRoot.all(export, rootObjects);
    types = new ArrayList<>();
    types.add(null);
    Arrays.stream(known).forEach(each -> types.add(each instanceof Class<?> type ? type : null));
    try {
      files.extend(file, 0, Math.min(capacity, walked.words(subjects.length) * Integer.BYTES));
      walked.write(subjects);
    } catch (Problem noRoom) {
      refusal = noRoom;
    }
    return rootPause;
  }

  ExportedGraph take() {
    if (refusal != null) {
      throw refusal;
    }
    long words = Unsafe.getUnsafe().getInt(file.address());
    if (words == 0) {
      throw capacity < MAX_BYTES
          ? files.diskFull()
          : new Problem(
              Problem.Kind.TOO_LARGE,
              "The heap's graph is over the limit of 8 GiB. Use /heap/histogram, or a heap dump.");
    }
    files.onDisk(() -> file.setLength(words * Integer.BYTES));
    files.onDisk(() -> file.reserve(0, words * Integer.BYTES, false));
    FieldSlots slots = edges == null ? FieldSlots.OFFSET : FieldSlots.JVMTI_INDEX;
    ExportedGraph graph = new ExportedGraph(file, words, types, roots, slots);
    taken = true;
    return graph;
  }

  @Override
  public void close() {
    if (edges != null) {
      edges.close();
    }
    export.close();
    if (!taken) {
      file.close();
    }
  }
}
