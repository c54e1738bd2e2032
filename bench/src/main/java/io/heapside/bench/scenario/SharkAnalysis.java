package io.heapside.bench.scenario;

import static java.util.Objects.requireNonNull;

import io.heapside.bench.app.ReferenceApp;
import io.heapside.bench.rig.Proc;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import shark.CloseableHeapGraph;
import shark.HeapAnalyzer;
import shark.HeapGraph;
import shark.HeapObject.HeapInstance;
import shark.HprofHeapGraph;
import shark.HprofIndex;
import shark.MetadataExtractor;
import shark.OnAnalysisProgressListener;
import shark.internal.ObjectDominators;

/** Runs in a JVM of its own. Arguments: {@code path} or {@code dominators}, and a heap dump. */
public final class SharkAnalysis {
  private static final int SMALLEST_DOMINATOR_BYTES = 100_000;

  private SharkAnalysis() {}

  public static void main(String[] args) throws IOException {
    File dump = new File(args[1]);
    try (CloseableHeapGraph graph =
        HprofHeapGraph.Companion.openHeapGraph(
            dump, null, HprofIndex.Companion.defaultIndexedGcRootTags())) {
      System.out.println(args[0].equals("path") ? path(dump, graph) : dominators(graph));
    }
    double peak = new Proc(ProcessHandle.current().pid()).megabytes("status", "VmHWM");
    System.out.println("Peak MB: " + Math.round(peak));
  }

  private static String path(File dump, HeapGraph graph) {
    HeapInstance list =
        graph.findClassByName(ReferenceApp.class.getName()).get("RARE").getValueAsInstance();
    long first =
        requireNonNull(list.get("java.util.ArrayList", "elementData"))
            .getValueAsObjectArray()
            .readRecord()
            .getElementIds()[0];
    return new HeapAnalyzer(OnAnalysisProgressListener.Companion.getNO_OP())
        .analyze(
            dump,
            graph,
            unused -> Set.of(first),
            List.of(),
            /* computeRetainedHeapSize= */ false,
            List.of(),
            MetadataExtractor.Companion.getNO_OP())
        .toString();
  }

  private static String dominators(HeapGraph graph) {
    return new ObjectDominators()
        .renderDominatorTree(graph, List.of(), SMALLEST_DOMINATOR_BYTES, null, false);
  }
}
