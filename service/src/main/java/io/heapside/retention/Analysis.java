package io.heapside.retention;

import io.heapside.base.Problem;
import io.heapside.heap.Graphs;
import io.heapside.heap.ScanCost;
import io.heapside.heap.graph.ExportedGraph;
import io.heapside.heap.graph.FieldSlots;
import io.heapside.heap.graph.GcRoot;
import io.heapside.heap.graph.WorkFiles;
import io.heapside.object.LoaderLabels;
import io.heapside.retention.graph.DominatorTree;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.GraphFile;
import io.heapside.retention.graph.Pace;
import io.heapside.retention.graph.ShortestPaths;
import io.heapside.retention.graph.Words;
import io.heapside.retention.graph.Workspace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One scan's graph, and what has been worked out from it. It keeps no object or class alive. */
final class Analysis implements AutoCloseable {
  /** Tells its node keys from those of any other analysis, of this run or an earlier one. */
  final String serial = Long.toString(System.nanoTime() & Long.MAX_VALUE, Character.MAX_RADIX);

  final ScanCost cost;
  final boolean hasDigests;
  final Graph graph;
  final Types types;
  final List<GcRoot> roots;
  final FieldSlots fieldSlots;
  final Workspace workspace;
  final KnownNodes known = new KnownNodes();

  private final Words words;
  private @Nullable ShortestPaths paths;
  private @Nullable DominatorTree dominators;

  Analysis(
      Graphs.Scanned scanned,
      Object[] subjects,
      boolean hasDigests,
      WorkFiles files,
      LoaderLabels loaders) {
    ExportedGraph exported = scanned.graph();
    words = new MappedWords(files, exported.file(), exported.words(), exported.words());
    try {
      this.hasDigests = hasDigests;
      cost = scanned.cost();
      roots = exported.roots();
      fieldSlots = exported.fieldSlots();
      workspace = capacity -> MappedWords.growable(files, capacity);
      GraphFile file = new GraphFile(words);
      Types named = new Types(exported.types(), file, loaders);
      types = named;
      graph =
          new Graph(file, named::isPermanent, type -> named.softSlot(type, exported.fieldSlots()));
      for (int i = 0; i < subjects.length; i++) {
        known.addExact(subjects[i], file.subject(i));
      }
    } catch (RuntimeException | Error e) {
      words.close();
      throw e;
    }
  }

  ShortestPaths paths() {
    if (paths == null) {
      paths = new ShortestPaths(graph, workspace);
    }
    return paths;
  }

  DominatorTree dominators(Pace pace) {
    if (dominators == null) {
      // The paths are quick to find again, and the search needs their room.
      dropPaths();
      pace.begin("dominators");
      checkSize(pace);
      dominators = new DominatorTree(graph, workspace, pace);
    }
    return dominators;
  }

  private void checkSize(Pace pace) {
    if (Runtime.getRuntime().maxMemory() <= DominatorTree.MAX_BYTES) {
      return;
    }
    long bytes = 0;
    for (int node = 1; node < graph.nodes(); node++) {
      pace.tick();
      bytes += graph.size(node);
    }
    if (bytes > DominatorTree.MAX_BYTES) {
      throw new Problem(
          Problem.Kind.TOO_LARGE,
          "Retained sizes are limited to a live heap of 32 GiB. Use /heap/paths or /heap/growth.");
    }
  }

  private void dropPaths() {
    if (paths != null) {
      paths.close();
      paths = null;
    }
  }

  @Override
  public void close() {
    dropPaths();
    if (dominators != null) {
      dominators.close();
    }
    words.close();
  }
}
