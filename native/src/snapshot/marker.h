#ifndef HEAPSIDE_SNAPSHOT_MARKER_H_
#define HEAPSIDE_SNAPSHOT_MARKER_H_

#include <optional>

#include "snapshot/guess_filter.h"
#include "snapshot/mark_bitmap.h"
#include "snapshot/stack_chunks.h"
#include "snapshot/trail.h"
#include "snapshot/work_pool.h"

namespace heapside {

// A marked object still to be visited, or a stretch of an array still to be scanned.
struct Task {
  static constexpr int kSliceShift = 56;

  // A slice has log2 of its length in the top byte, its array's trail index as origin.holder, and
  // its first element as origin.slot.
  Address word;
  Origin origin;

  Address object() const { return word & ((Address{1} << kSliceShift) - 1); }
  uint32_t slice_log2() const { return word >> kSliceShift; }
};

// What the marking threads share.
struct Marking {
  Marking(const HeapImage& heap, const Order& asked, const FrozenRoots& roots, Results& out);

  const HeapImage& image;
  const Order& order;
  const FrozenRoots& frozen;
  Results& results;
  const MarkBitmap marks;
  const StackChunks chunks;
  AddressMap<uint64_t> selections;
  PathTree paths;
  WorkPool<Task> pool;
  // Present from the first guess on.
  std::optional<GuessFilter> guesses;
  bool roots_taken = false;

  // Guards the rest.
  SpinLock lock;
  AddressMap<bool> live_loader_data;
  // Ways in that the parent cannot retrace. They wait, so that an object with another way gets it.
  Stack<Address> untraceable;
  Stack<Address> mapped_chunks;
  Stack<Address> unmapped_chunks;
  // Marked, but out of the application's sight.
  Stack<Address> uncounted;
};

// One thread's part in marking: depth first, through a ring that gives prefetches time to land.
class Marker {
 public:
  explicit Marker(Marking& marking);

  // Both return when every reachable object is marked and counted. One thread must lead.
  void Lead();
  void Help();

 private:
  static constexpr uint32_t kRingSize = 32;

  void Work();
  bool TakeFromPool();
  bool StartNextPhase();
  void Drain();
  void DoChores();
  void ShareWork();

  void Reach(Address object, Origin origin);
  void Visit(Task task);
  bool EnterMirror(Address mirror, Origin& origin);
  void EnterSpecial(Address object, Shape::Kind kind);
  void Select(uint64_t mask, uint32_t trail_index);
  void ScanSlice(Address array, const Shape& shape, Origin from, uint32_t log2_length);

  ClassRow& RowOf(Address klass);
  ClassRow& NewRow(Address klass);
  void KeepLoaderData(Address data, const ClassRow* keeper);

  Marking& shared_;
  const HeapImage image_;
  const MarkBitmap marks_;
  const GuessFilter* guesses_ = nullptr;
  AddressMap<ClassRow*> rows_;
  Trail trail_;

  // Tasks below `bottom_` have been given away.
  Stack<Task> stack_;
  size_t bottom_ = 0;
  std::array<Task, kRingSize> ring_{};
  uint32_t ring_head_ = 0;
  uint32_t ring_tail_ = 0;

  // The selections for which this thread has fewer paths than were asked for.
  uint64_t wanting_ = 0;
  std::array<int64_t, kMaxSelections> wanted_;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_MARKER_H_
