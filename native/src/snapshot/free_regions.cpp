#include "snapshot/free_regions.h"

#include "snapshot/child_memory.h"

namespace heapside {

FreeRegionsLeftOut::FreeRegionsLeftOut(const VmLayout& vm) {
  if (!vm.regions) {
    return;
  }
  const G1Regions& g1 = *vm.regions;
  const size_t region_bytes = (vm.heap_end - vm.heap_start) / g1.count;
  for (size_t i = 0; i < g1.count; i++) {
    if (!g1.IsFree(i)) {
      continue;
    }
    const Address start = vm.heap_start + i * region_bytes;
    if (count_ > 0 && runs_[count_ - 1].end == start) {
      runs_[count_ - 1].end += region_bytes;
    } else if (count_ < runs_.size()) {
      runs_[count_++] = {start, start + region_bytes};
    }
  }
  Advise(MADV_DONTFORK);
}

FreeRegionsLeftOut::~FreeRegionsLeftOut() { Advise(MADV_DOFORK); }

void FreeRegionsLeftOut::Advise(int advice) const {
  for (size_t i = 0; i < count_; i++) {
    madvise(reinterpret_cast<void*>(runs_[i].start), runs_[i].end - runs_[i].start, advice);
  }
}

void FreeRegionsLeftOut::FillHoles() const {
  for (size_t i = 0; i < count_; i++) {
    MappedOrFail(mmap(reinterpret_cast<void*>(runs_[i].start), runs_[i].end - runs_[i].start,
                      PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0));
  }
}

}  // namespace heapside
