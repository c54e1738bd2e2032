#ifndef HEAPSIDE_SNAPSHOT_FRAME_MEMORY_H_
#define HEAPSIDE_SNAPSHOT_FRAME_MEMORY_H_

#include <cstddef>
#include <memory>

namespace heapside {

// With the application already stopped, FollowReferences describes every frame of every thread in
// memory from the calling thread's malloc arena, and most of the time for that is page faults. This
// takes those faults beforehand, by writing to as much memory and freeing it again. Make it on the
// same thread, and keep it until the walk is over.
class WarmFrameMemory {
 public:
  explicit WarmFrameMemory(size_t bytes);

 private:
  // The last block, which keeps malloc from giving those below it back to the kernel.
  std::unique_ptr<char[]> lid_;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_FRAME_MEMORY_H_
