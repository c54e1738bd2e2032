#ifndef HEAPSIDE_SNAPSHOT_BATCH_H_
#define HEAPSIDE_SNAPSHOT_BATCH_H_

#include <array>
#include <cstddef>

namespace heapside {

// A few items whose memory is prefetched in one burst. A prefetch that misses the TLB holds up the
// instructions behind it, so only those that stand close together overlap.
template <typename T, size_t kCapacity>
class Batch {
 public:
  bool full() const { return size_ == kCapacity; }

  void Push(const T& item) { items_[size_++] = item; }
  void Clear() { size_ = 0; }

  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }

 private:
  size_t size_ = 0;
  std::array<T, kCapacity> items_{};
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_BATCH_H_
