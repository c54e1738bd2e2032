#ifndef HEAPSIDE_FRAMES_READ_ROOTS_H_
#define HEAPSIDE_FRAMES_READ_ROOTS_H_

#include "frames/stack_walk.h"
#include "snapshot/heap_image.h"

namespace heapside {

// The application's roots, as the child reads them from its copy of the threads and of the JNI
// global references. That takes none of the pause, but the parent can fetch only the threads again.
struct ReadRoots {
  // Ends the child with Failure::kUnknownFrame unless it is sure of all that it has read.
  void Read(const HeapImage& image, const FrameLayout& layout, const FrozenRoots& frozen);

  // Each has its index in FrozenRoots::threads for a tag.
  Stack<Root> threads;
  StackWalk::Found others;
};

}  // namespace heapside

#endif  // HEAPSIDE_FRAMES_READ_ROOTS_H_
