#ifndef HEAPSIDE_SNAPSHOT_STACK_CHUNKS_H_
#define HEAPSIDE_SNAPSHOT_STACK_CHUNKS_H_

#include "snapshot/child_memory.h"
#include "snapshot/heap_image.h"

namespace heapside {

// Reads the frames of parked virtual threads, which JDK 21 and later keep in StackChunk objects.
// A chunk says which of its slots are references only after a collection has given it a bitmap.
class StackChunks {
 public:
  StackChunks(const HeapImage& image, const FrozenRoots& frozen);

  bool HasBitmap(Address chunk) const {
    constexpr uint8_t kHasBitmap = 0x10;
    return (Peek<uint8_t>(chunk + image_.landmarks().chunk_flags_offset) & kHasBitmap) != 0;
  }

  // Whether JVMTI has reported the chunk's references as roots.
  bool IsWalked(Address chunk) const { return walked_.Get(chunk); }

  template <typename Visit>
  void ForEachReference(Address chunk, Visit visit) const {
    const Frames frames = FramesOf(chunk);
    for (Address slot = frames.top; slot < frames.end; slot += image_.reference_size()) {
      const size_t bit = (slot - frames.start) / image_.reference_size();
      if (((Peek<uint8_t>(frames.end + bit / 8) >> (bit % 8)) & 1U) != 0) {
        if (const Address target = image_.ReferenceAt(slot)) {
          visit(target);
        }
      }
    }
  }

  // Every value that could be a reference. Without a bitmap a slot has either width.
  template <typename Visit>
  void ForEachGuess(Address chunk, Visit visit) const {
    const Frames frames = FramesOf(chunk);
    for (Address slot = frames.top; slot < frames.end; slot += sizeof(Address)) {
      visit(Peek<Address>(slot));
      if (image_.vm().compressed_oops) {
        visit(image_.ReferenceAt(slot));
        visit(image_.ReferenceAt(slot + 4));
      }
    }
  }

 private:
  // The stack grows down from `end`, where the bitmap begins, and is in use as far as `top`.
  struct Frames {
    Address start;
    Address top;
    Address end;
  };

  Frames FramesOf(Address chunk) const;

  const HeapImage& image_;
  AddressMap<bool> walked_;
  Address stack_offset_ = 0;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_STACK_CHUNKS_H_
