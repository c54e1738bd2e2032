#ifndef HEAPSIDE_SNAPSHOT_CHILD_MAIN_H_
#define HEAPSIDE_SNAPSHOT_CHILD_MAIN_H_

#include "snapshot/results.h"

namespace heapside {

// All that the forked child does: test itself, mark the heap, fill in the results, and exit.
[[noreturn]] void ChildMain(const VmLayout& vm, const Order& order, const FrozenRoots& frozen,
                            Results& results);

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_CHILD_MAIN_H_
