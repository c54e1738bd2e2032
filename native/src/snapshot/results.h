#ifndef HEAPSIDE_SNAPSHOT_RESULTS_H_
#define HEAPSIDE_SNAPSHOT_RESULTS_H_

#include <atomic>

#include "snapshot/heap_image.h"

namespace heapside {

// The instances of one class that one marking thread has met. A class can have several rows.
struct alignas(64) ClassRow {
  Shape shape;
  // The selections that want these instances.
  uint64_t mask;
  uint64_t count;
  uint64_t bytes;
  Address klass;
  uint32_t index;
  bool hidden;
  // Whether marking an instance takes more than counting it and following its first fields.
  bool is_special;
  // Whether an instance has no references at all.
  bool is_leaf;
};

// A slot in which a ClassLoaderData holds an object. It stays valid while `keeper_row`'s class
// does.
struct HandleSlot {
  Address slot;
  uint64_t keeper_row;
};

// One instruction of the program with which the parent reaches the selected objects: fetch an
// object, check that it has the row's class, and put it in a register. Snapshot.Steps reads these.
struct Step {
  enum Source : uint32_t {
    // `slot` is a field's offset or an element's index, in the object in this step's register, or
    // in the register below if kBranches is set.
    kHolder,
    // `slot` is the row of the class whose Class object to fetch.
    kClass,
    // `slot` is the index of a HandleSlot.
    kHandle,
    // `slot` is a root's tag.
    kTag
  };
  static constexpr uint32_t kSourceMask = 3;
  static constexpr uint32_t kBranches = 4;
  static constexpr uint32_t kSelected = 8;
  static constexpr uint32_t kRegisterShift = 4;
  static constexpr uint32_t kRowShift = 9;
  static constexpr size_t kMaxRows = size_t{1} << (32 - kRowShift);

  uint32_t slot;
  // Where the object was in the snapshot, as VmLayout::Abbreviate gives it.
  uint32_t address;
  uint32_t bits;
};

// An array in shared memory to which several threads append.
template <typename T>
struct Appendable {
  T* items;
  size_t capacity;
  std::atomic<size_t> size;
};

// What the child writes for the parent. No field value is among it.
struct Results {
  // A futex word: 1 once all the rest is final.
  std::atomic<uint32_t> finished;
  // A futex word, which the parent sets once the application runs again.
  std::atomic<uint32_t> resumed;
  std::atomic<uint32_t> self_tested;
  std::atomic<uint32_t> has_roots;
  // The selections with instances that only a root which JVMTI has named can give to the parent.
  std::atomic<uint64_t> need_named_roots;
  std::atomic<uint64_t> objects_marked;
  // Objects counted on the word of a frame slot that only may be a reference.
  std::atomic<uint64_t> guessed;
  Appendable<ClassRow> rows;
  Appendable<HandleSlot> handles;
  Appendable<Step> steps;
  // For each of Order::candidates, whether it is reachable.
  Appendable<uint8_t> live_candidates;
};

// Owns Results in memory that parent and child share. Capacity costs nothing until it is used.
class SharedResults {
 public:
  SharedResults(size_t rows, size_t steps, size_t candidates);
  ~SharedResults();
  SharedResults(const SharedResults&) = delete;
  SharedResults& operator=(const SharedResults&) = delete;

  Results* operator->() const { return results_; }
  Results& operator*() const { return *results_; }

 private:
  size_t bytes_ = 0;
  Results* results_ = nullptr;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_RESULTS_H_
