#include "snapshot/trail.h"

namespace heapside {

uint32_t Trail::Publish(uint32_t index) {
  scratch_.Truncate(0);
  uint32_t node = PathTree::kNone;
  for (Origin at{index, 0}; at.has_holder(); at = entries_[at.holder].origin) {
    node = entries_[at.holder].node;
    if (node != PathTree::kNone) {
      break;
    }
    scratch_.Push(at.holder);
  }
  while (!scratch_.empty()) {
    Entry& entry = entries_[scratch_.Pop()];
    const uint32_t source =
        entry.origin.has_holder() ? Step::kHolder : entry.origin.holder - Origin::kFirstAnchor;
    node = tree_.Add(block_, node,
                     {entry.origin.slot, entry.address, entry.row << Step::kRowShift | source});
    if (node == PathTree::kNone) {
      break;
    }
    entry.origin = Origin::None();
    entry.node = node;
  }
  return node;
}

void Trail::SlideKept() {
  for (size_t i = entries_.size(); i-- > 0;) {
    if (scratch_[i] != 0 && entries_[i].origin.has_holder()) {
      scratch_[entries_[i].origin.holder] = 1;
    }
  }
  uint32_t kept = 0;
  for (size_t i = 0; i < entries_.size(); i++) {
    if (scratch_[i] != 0) {
      Entry entry = entries_[i];
      if (entry.origin.has_holder()) {
        entry.origin.holder = scratch_[entry.origin.holder];
      }
      scratch_[i] = kept;
      entries_[kept++] = entry;
    }
  }
  entries_.Truncate(kept);
}

}  // namespace heapside
