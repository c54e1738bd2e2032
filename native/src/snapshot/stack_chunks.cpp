#include "snapshot/stack_chunks.h"

#include <algorithm>

namespace heapside {
StackChunks::StackChunks(const HeapImage& image, const FrozenRoots& frozen) : image_(image) {
  const Landmarks& landmarks = image.landmarks();
  if (landmarks.chunk_klass == 0) {
    return;
  }
  stack_offset_ = image.ShapeOf(landmarks.chunk_klass).size;
  for (const Address walked : frozen.walked_threads) {
    const Address thread = image.Current(walked);
    // JDK 21 can report the carrier instead, while a virtual thread has switched to it for a
    // moment.
    if (image.KlassOf(thread) != landmarks.virtual_thread_klass) {
      continue;
    }
    const Address continuation = image.FieldOf(thread, landmarks.thread_continuation_offset);
    for (Address chunk = image.FieldOf(continuation, landmarks.continuation_tail_offset);
         chunk != 0; chunk = image.FieldOf(chunk, landmarks.chunk_parent_offset)) {
      walked_.Put(chunk, true);
    }
  }
}

StackChunks::Frames StackChunks::FramesOf(Address chunk) const {
  // The saved frame pointer, two words below sp, can hold a reference in compiled code.
  constexpr uint32_t kMetadataWords = 2;
  const auto size = Peek<uint32_t>(chunk + image_.landmarks().chunk_size_offset);
  const auto sp = Peek<uint32_t>(chunk + image_.landmarks().chunk_sp_offset);
  const Address start = chunk + stack_offset_;
  return {start, start + sizeof(Address) * (std::max(sp, kMetadataWords) - kMetadataWords),
          start + sizeof(Address) * size};
}

}  // namespace heapside
