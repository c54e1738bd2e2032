#ifndef HEAPSIDE_SNAPSHOT_FREE_REGIONS_H_
#define HEAPSIDE_SNAPSHOT_FREE_REGIONS_H_

#include <array>

#include "snapshot/vm_layout.h"

namespace heapside {

// Keeps G1's free regions out of a fork for as long as it lives. They are often most of the
// resident heap, and are where the application allocates next: left in, they lengthen the fork, and
// then cost a fault and a copy for each page. Must be made at the safepoint. Does nothing on other
// collectors.
class FreeRegionsLeftOut {
 public:
  explicit FreeRegionsLeftOut(const VmLayout& vm);
  ~FreeRegionsLeftOut();
  FreeRegionsLeftOut(const FreeRegionsLeftOut&) = delete;
  FreeRegionsLeftOut& operator=(const FreeRegionsLeftOut&) = delete;

  // In the child: fills the holes with zeros, before a mapping of its own can land in one.
  void FillHoles() const;

 private:
  struct Run {
    Address start;
    Address end;
  };

  void Advise(int advice) const;

  // Each run splits a mapping, and a process may have only so many.
  std::array<Run, 256> runs_{};
  size_t count_ = 0;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_FREE_REGIONS_H_
