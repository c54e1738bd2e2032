#include "snapshot/frame_memory.h"

#include <algorithm>
#include <chrono>
#include <vector>

#include "snapshot/write_faults.h"

namespace heapside {
namespace {

using Clock = std::chrono::steady_clock;

// HotSpot's unit of such memory.
constexpr size_t kBlockBytes = size_t{32} * 1024;

// HotSpot keeps the blocks for the next walk, until a task that runs at this interval frees them.
constexpr std::chrono::seconds kPoolLife{5};

struct Stretch {
  Address start;
  Address end;
};

// Where the blocks were that the last walk was offered, and when a walk last used them.
std::vector<Stretch> offered;
Clock::time_point used_at;

// The fork has left those blocks read-only. Gives how many of their bytes are still there.
size_t RewarmOffered() {
  size_t bytes = 0;
  if (Clock::now() - used_at < kPoolLife) {
    for (const Stretch& stretch : offered) {
      bytes += MakeWritable(stretch.start, stretch.end);
    }
  }
  return bytes;
}

void NoteOffered(Address block) {
  if (!offered.empty() && block - offered.back().end < kBlockBytes) {
    offered.back().end = block + kBlockBytes;
  } else {
    offered.push_back({block, block + kBlockBytes});
  }
}

}  // namespace

WarmFrameMemory::WarmFrameMemory(size_t bytes) {
  const bool is_warm = RewarmOffered() >= bytes - bytes / 4;
  used_at = Clock::now();
  if (is_warm) {
    return;
  }
  offered.clear();
  std::vector<std::unique_ptr<char[]>> blocks(bytes / kBlockBytes + 1);
  for (std::unique_ptr<char[]>& block : blocks) {
    block = std::make_unique<char[]>(kBlockBytes);
    NoteOffered(reinterpret_cast<Address>(block.get()));
  }
  lid_ = std::move(blocks.back());
}

}  // namespace heapside
