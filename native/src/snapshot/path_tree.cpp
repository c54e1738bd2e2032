#include "snapshot/path_tree.h"

#include <algorithm>

namespace heapside {

bool PathTree::Claim(Block& block) {
  constexpr size_t kBlockSize = 128;
  const size_t first = claimed_.fetch_add(kBlockSize, std::memory_order_relaxed);
  if (first + kBlockSize > capacity_) {
    return false;
  }
  block = {static_cast<uint32_t>(first), static_cast<uint32_t>(first + kBlockSize)};
  return true;
}

void PathTree::Compile(Appendable<Step>& steps) {
  const size_t count = std::min(claimed_.load(), capacity_);
  for (size_t id = count; id-- > 0;) {
    Node& node = nodes_[id];
    if (node.weight > 0 || (node.step.bits & Step::kSelected) != 0) {
      node.weight++;
      if (node.parent != kNone) {
        nodes_[node.parent].weight += node.weight;
      }
    }
  }

  uint32_t total = 0;
  for (size_t id = 0; id < count; id++) {
    Node& node = nodes_[id];
    if (node.weight == 0) {
      continue;
    }
    Step step = node.step;
    uint32_t position = total;
    uint32_t reg = 0;
    if (node.parent == kNone) {
      total += node.weight;
    } else {
      Node& parent = nodes_[node.parent];
      Placed& placed = parent.placed;
      if (node.weight > (parent.weight - 1) / 2) {
        position = placed.end - node.weight;
        reg = placed.reg;
      } else {
        position = placed.next;
        reg = placed.reg + 1;
        step.bits |= Step::kBranches;
        placed.next += node.weight;
      }
    }
    step.bits |= reg << Step::kRegisterShift;
    steps.items[position] = step;
    node.placed = {position + 1, position + node.weight, reg};
  }
  steps.size = total;
}

}  // namespace heapside
