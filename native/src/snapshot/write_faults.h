#ifndef HEAPSIDE_SNAPSHOT_WRITE_FAULTS_H_
#define HEAPSIDE_SNAPSHOT_WRITE_FAULTS_H_

#include "snapshot/vm_structs.h"

namespace heapside {

// A fork leaves every page read-only, even after the child has gone, so the application's first
// write to each is a fault. This takes those faults in bulk, on the calling thread, at a fraction
// of the cost. It changes no content. Needs Linux 5.14, and does nothing on an older kernel.
// Returns how many of the bytes are resident.
size_t MakeWritable(Address from, Address to);

// How many page faults the JVM has had so far.
long CountPageFaults();

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_WRITE_FAULTS_H_
