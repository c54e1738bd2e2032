#ifndef HEAPSIDE_SNAPSHOT_MARKER_H_
#define HEAPSIDE_SNAPSHOT_MARKER_H_

#include <optional>

#include "frames/read_roots.h"
#include "snapshot/batch.h"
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
  Marking(const HeapImage& heap, const Order& asked, const FrozenRoots& roots,
          const ReadRoots& read_roots, Results& out);

  // Notes that these selections need named roots. Ends the child if it has none.
  void NeedNamedRoots(uint64_t mask) const;

  // The selections that have fewer instances so far than they want. No thread may be marking.
  uint64_t FindLacking() const;

  const HeapImage& image;
  const Order& order;
  const FrozenRoots& frozen;
  const ReadRoots& read;
  Results& results;
  const MarkBitmap marks;
  const StackChunks chunks;
  AddressMap<uint64_t> selections;
  PathTree paths;
  WorkPool<Task> pool;
  // Present from the first guess on.
  std::optional<GuessFilter> guesses;
  enum class Phase { kStatics, kThreads, kOtherRoots } phase = Phase::kStatics;
  // While the other roots are followed, the selections that lacked instances before.
  uint64_t lacking = 0;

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

// One thread's part in marking. Objects that were made or moved together lie together, so it takes
// such a cluster in one go, depth first, which the processor's cache and branch predictor favour. A
// reference out of the cluster waits twice for a prefetch: of its mark bit, and of its object.
class Marker {
 public:
  explicit Marker(Marking& marking);

  // Both return when every reachable object is marked and counted. One thread must lead.
  void Lead();
  void Help();

 private:
  static constexpr size_t kBurst = 16;

  void Work();
  bool TakeFromPool();
  bool StartNextPhase();
  void ReachThreads();
  void ReachOtherRoots();
  void ReachRoot(const Root& root);
  void Drain();
  template <Format kFormat, bool kTraces>
  void VisitArrivals();
  void DoChores();
  void ShareWork();

  template <Format kFormat = Format::kAny>
  void Reach(Address object, Origin origin);
  void ClaimReached();
  template <Format kFormat, bool kTraces>
  void VisitCluster(Task first);
  template <bool kTraces>
  uint32_t Count(Address object, size_t size, ClassRow& row, Origin origin);
  void VisitSpecial(Address object, ClassRow& row, Origin origin);
  bool EnterMirror(Address mirror, Origin& origin);
  void EnterSpecial(Address object, Shape::Kind kind);
  void Select(uint64_t mask, uint32_t trail_index);
  template <Format kFormat>
  void ScanSlice(Address array, Origin from, uint32_t log2_length);

  ClassRow& RowOf(Address klass);
  ClassRow& LookUpRow(Address klass);
  ClassRow& NewRow(Address klass);
  void KeepLoaderData(Address data, const ClassRow* keeper);

  Marking& shared_;
  const HeapImage image_;
  const MarkBitmap marks_;
  const GuessFilter* guesses_ = nullptr;
  AddressMap<ClassRow*> rows_;
  // In front of `rows_`, by some bits of the klass.
  std::array<ClassRow*, 1024> recent_rows_;
  Trail trail_;
  uint32_t visits_ = 0;

  // A task goes through these three in turn. Those below `bottom_` have been given away.
  Batch<Task, 2 * kBurst> reached_;
  Stack<Task> stack_;
  size_t bottom_ = 0;
  Batch<Task, kBurst> arrivals_;

  // The selections for which this thread has fewer paths than were asked for.
  uint64_t wanting_ = 0;
  std::array<int64_t, kMaxSelections> wanted_;
};

template <Format kFormat>
HEAPSIDE_INLINE void Marker::Reach(Address object, Origin origin) {
  if (kFormat == Format::kAny && guesses_ != nullptr && !guesses_->IsObject(object)) {
    return;
  }
  reached_.Push({image_.Current<kFormat>(object), origin});
  trail_.Pin(origin);
  if (reached_.full()) {
    ClaimReached();
  }
}

HEAPSIDE_INLINE ClassRow& Marker::RowOf(Address klass) {
  // No two Klass structures are closer than this.
  constexpr Address kSpacing = 256;
  ClassRow*& row = recent_rows_[klass / kSpacing % recent_rows_.size()];
  if (__builtin_expect(row->klass != klass, 0)) {
    row = &LookUpRow(klass);
  }
  return *row;
}

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_MARKER_H_
