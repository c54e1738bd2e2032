#ifndef HEAPSIDE_SNAPSHOT_MARK_BITMAP_H_
#define HEAPSIDE_SNAPSHOT_MARK_BITMAP_H_

#include "snapshot/child_memory.h"
#include "snapshot/vm_layout.h"

namespace heapside {

// A bit for each word of the heap, set at the start of each reachable object.
class MarkBitmap {
 public:
  explicit MarkBitmap(const VmLayout& vm)
      : start_(vm.heap_start),
        words_(MapArray<std::atomic<uint64_t>>((vm.heap_end - vm.heap_start) / kBytesPerWord + 1)) {
  }

  bool IsMarked(Address object) const {
    return (WordOf(object).load(std::memory_order_relaxed) & BitOf(object)) != 0;
  }

  // True for exactly one call on each object, from whichever thread.
  bool Claim(Address object) const {
    std::atomic<uint64_t>& word = WordOf(object);
    const uint64_t bit = BitOf(object);
    if ((word.load(std::memory_order_relaxed) & bit) != 0) {
      return false;
    }
    return (word.fetch_or(bit, std::memory_order_relaxed) & bit) == 0;
  }

  void Prefetch(Address object) const { __builtin_prefetch(&WordOf(object), 1); }

  void Clear(Address object) const { WordOf(object) &= ~BitOf(object); }

  // The bits for the heap from `index` times kBytesPerWord on, the lowest address first.
  uint64_t Word(size_t index) const { return words_[index].load(std::memory_order_relaxed); }

  static constexpr size_t kBytesPerWord = 64 * sizeof(Address);

 private:
  std::atomic<uint64_t>& WordOf(Address object) const {
    return words_[(object - start_) / kBytesPerWord];
  }
  static uint64_t BitOf(Address object) { return uint64_t{1} << (object / sizeof(Address) % 64); }

  Address start_;
  std::atomic<uint64_t>* words_;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_MARK_BITMAP_H_
