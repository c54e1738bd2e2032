#ifndef HEAPSIDE_SNAPSHOT_GRAPH_SWEEP_H_
#define HEAPSIDE_SNAPSHOT_GRAPH_SWEEP_H_

#include "snapshot/marker.h"

namespace heapside {

// In the child, after marking: writes the counted objects as a graph, numbered by address. A type
// is the first row of its class, and a field's slot is its offset in references.
void ExportGraph(Marking& marking, GraphExport& out);

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_GRAPH_SWEEP_H_
