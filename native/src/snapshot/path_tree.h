#ifndef HEAPSIDE_SNAPSHOT_PATH_TREE_H_
#define HEAPSIDE_SNAPSHOT_PATH_TREE_H_

#include "snapshot/child_memory.h"
#include "snapshot/results.h"

namespace heapside {

// The root paths of the selected objects, merged where they share a start. All threads add to it.
class PathTree {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  // One thread's share of the node ids. Compile needs a node's id to be above its parent's, so a
  // thread must discard its block before it adds under another thread's node.
  struct Block {
    uint32_t next = 0;
    uint32_t end = 0;
  };

  explicit PathTree(size_t capacity) : capacity_(capacity), nodes_(MapArray<Node>(capacity)) {}

  // Gives kNone when the tree is full. The parent of a path's first step is kNone.
  uint32_t Add(Block& block, uint32_t parent, Step step) {
    if (block.next == block.end && !Claim(block)) {
      return kNone;
    }
    nodes_[block.next] = {parent, 0, {step}};
    return block.next++;
  }

  void Select(uint32_t node) { nodes_[node].step.bits |= Step::kSelected; }

  // Writes the nodes that lead to a selected object, in preorder. A child that has over half of its
  // parent's descendants goes last and takes over its register, so 32 registers serve any tree.
  void Compile(Appendable<Step>& steps);

 private:
  // Where a node's children go in the program, and which register it is in.
  struct Placed {
    uint32_t next;
    uint32_t end;
    uint32_t reg;
  };

  struct Node {
    uint32_t parent;
    uint32_t weight;
    // Compile swaps the first for the second.
    union {
      Step step;
      Placed placed;
    };
  };

  bool Claim(Block& block);

  size_t capacity_;
  Node* nodes_;
  std::atomic<size_t> claimed_{0};
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_PATH_TREE_H_
