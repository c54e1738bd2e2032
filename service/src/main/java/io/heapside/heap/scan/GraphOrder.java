package io.heapside.heap.scan;

import io.heapside.jni.EdgeList;
import io.heapside.jni.GraphExport;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Asks a scan for the heap's graph. An engine calls one of the two pairs of methods. */
public interface GraphOrder {
  /** The objects whose nodes the graph must name. */
  Object[] subjects();

  /** For a forked child to write to. */
  GraphExport forChild();

  /**
   * The child has written the graph.
   *
   * @param types the class of each row
   * @param roots each root at its tag
   */
  void forked(@Nullable Class<?>[] types, @Nullable Object[] roots);

  /** For a walk to fill. The order closes it. */
  EdgeList forWalk();

  /**
   * The walk has ended, and is still open. Returns how long this stopped the application again.
   *
   * @param known the walk's classes and loaders
   */
  Duration walked(Object[] known, Duration pause) throws ScanFailure;
}
