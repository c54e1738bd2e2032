#ifndef HEAPSIDE_SNAPSHOT_ORDER_H_
#define HEAPSIDE_SNAPSHOT_ORDER_H_

#include <array>
#include <vector>

#include "snapshot/vm_structs.h"

namespace heapside {

struct FrameLayout;
struct GraphExport;

// What Java knows of the JDK's classes and HotSpot does not export. The members are in the order
// of Landmarks.java. A klass is zero where this JDK has no such class.
struct Landmarks {
  Address class_klass;
  Address class_loader_klass;
  Address soft_reference_klass;
  Address referent_offset;
  // Any class that Heapside's private loader defines.
  Address own_klass;
  Address virtual_thread_klass;
  Address chunk_klass;
  Address chunk_size_offset;
  Address chunk_sp_offset;
  Address chunk_flags_offset;
  Address chunk_parent_offset;
  Address thread_continuation_offset;
  Address continuation_tail_offset;
};

// The size of a known object, and how many strong or soft references it has to the first of them.
struct Expectation {
  int64_t size;
  int64_t references;
};

constexpr int kMaxSelections = 64;

// A class whose instances the selections in `mask` want paths to.
struct SelectedClass {
  Address klass;
  uint64_t mask;
};

// What the parent asks of the child. It is complete before the fork.
struct Order {
  Landmarks landmarks{};
  std::vector<Expectation> expectations;
  std::vector<SelectedClass> selected;
  std::array<int64_t, kMaxSelections> wanted{};
  // Slots of weak references: the child says which of their objects are reachable.
  std::vector<Address> candidates;
  int threads = 1;
  unsigned deadline_seconds = 0;
  // If set, the child also writes the graph, and in it the node of each subject.
  GraphExport* graph = nullptr;
  // If set, the child reads the roots from its copy of the threads.
  const FrameLayout* frames = nullptr;
  // Whether JVMTI has reported the roots, and given them tags.
  bool names_roots = false;
};

// A GC root. The parent can fetch it again by its tag, unless that is zero.
struct Root {
  Address object;
  uint32_t tag;
  bool is_thread;
};

// The first entry of FrozenRoots::threads, after the null for no tag.
constexpr uint32_t kScanningThreadTag = 1;

// Addresses at the safepoint of the fork.
struct FrozenRoots {
  std::vector<Root> roots;
  // Virtual threads whose frames JVMTI has reported among the roots.
  std::vector<Address> walked_threads;
  // Arrays that Heapside holds.
  Address known_objects = 0;
  Address subjects = 0;
  Address threads = 0;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_ORDER_H_
