#ifndef HEAPSIDE_SNAPSHOT_TRAIL_H_
#define HEAPSIDE_SNAPSHOT_TRAIL_H_

#include <algorithm>

#include "snapshot/path_tree.h"

namespace heapside {

// How an object was reached: through a slot of the object at a trail index, or from an anchor.
struct Origin {
  // The parent cannot retrace the way here.
  static constexpr uint32_t kUntraceable = UINT32_MAX;
  static constexpr uint32_t kFirstAnchor = UINT32_MAX - 8;

  static Origin Anchor(Step::Source source, uint32_t slot) { return {kFirstAnchor + source, slot}; }
  static Origin None() { return {kUntraceable, 0}; }

  bool has_holder() const { return holder < kFirstAnchor; }

  uint32_t holder;
  uint32_t slot;
};

// One thread's memory of how it came to the objects that it is still working under. Keeping that
// for every object would cost a third of the heap; this forgets a branch once it is finished.
class Trail {
 public:
  explicit Trail(PathTree& tree) : tree_(tree) {}

  uint32_t Add(Origin origin, uint32_t row, uint32_t address) {
    entries_.Push({origin, row, address, PathTree::kNone});
    return static_cast<uint32_t>(entries_.size() - 1);
  }

  // The entries of a finished cluster can go at once, as far back as one that a task refers to.
  void PinAll() { pinned_ = entries_.size(); }
  void Pin(Origin origin) {
    if (origin.has_holder()) {
      pinned_ = std::max<size_t>(pinned_, origin.holder + 1);
    }
  }
  void DropUnpinned() { entries_.Truncate(pinned_); }

  // An entry for a node that another thread has published.
  uint32_t Adopt(uint32_t node) {
    block_ = {};
    entries_.Push({Origin::None(), 0, 0, node});
    return static_cast<uint32_t>(entries_.size() - 1);
  }

  // Copies the entry's path to the tree. Gives its node, or PathTree::kNone if the tree is full.
  uint32_t Publish(uint32_t index);

  bool IsCrowded() const { return entries_.size() >= compact_at_; }

  // for_each_pending(f) must call f(Origin&) for each origin still in use, both times it is called.
  template <typename ForEachPending>
  void Compact(ForEachPending for_each_pending) {
    scratch_.Truncate(0);
    for (size_t i = 0; i < entries_.size(); i++) {
      scratch_.Push(0);
    }
    size_t pending = 0;
    for_each_pending([&](Origin& origin) {
      pending++;
      if (origin.has_holder()) {
        scratch_[origin.holder] = 1;
      }
    });
    SlideKept();
    for_each_pending([&](Origin& origin) {
      if (origin.has_holder()) {
        origin.holder = scratch_[origin.holder];
      }
    });
    compact_at_ = kMinimumBatch + 2 * entries_.size() + pending;
  }

 private:
  static constexpr size_t kMinimumBatch = 8192;

  struct Entry {
    Origin origin;
    uint32_t row;
    uint32_t address;
    uint32_t node;
  };

  // Keeps the entries flagged in scratch_ and their holders, and leaves their new indexes there.
  void SlideKept();

  PathTree& tree_;
  PathTree::Block block_;
  Stack<Entry> entries_;
  Stack<uint32_t> scratch_;
  size_t pinned_ = 0;
  size_t compact_at_ = kMinimumBatch;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_TRAIL_H_
