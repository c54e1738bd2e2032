package io.heapside.heap.graph;

import io.heapside.jni.MappedFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A graph as an engine has written it. It holds its classes strongly, and its taker must close the
 * file.
 *
 * @param words how many ints of the file can be read
 * @param types by type number; null for a class that came in the moment of the scan
 * @param roots by the slots of node 0
 */
public record ExportedGraph(
    MappedFile file,
    long words,
    List<@Nullable Class<?>> types,
    List<GcRoot> roots,
    FieldSlots fieldSlots) {}
