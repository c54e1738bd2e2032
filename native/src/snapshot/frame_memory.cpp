#include "snapshot/frame_memory.h"

#include <algorithm>
#include <chrono>
#include <mutex>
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
struct Offer {
  std::mutex mutex;
  std::vector<Stretch> stretches;
  Clock::time_point used_at;
};

// Embedded Heapsides scan side by side. It is never destroyed, since a scan may run during exit.
Offer& LastOffer() {
  static auto* const offer = new Offer;
  return *offer;
}

// The fork has left those blocks read-only. Gives how many of their bytes are still there.
size_t Rewarm(const Offer& offer) {
  size_t bytes = 0;
  if (Clock::now() - offer.used_at < kPoolLife) {
    for (const Stretch& stretch : offer.stretches) {
      bytes += MakeWritable(stretch.start, stretch.end);
    }
  }
  return bytes;
}

void NoteOffered(std::vector<Stretch>& offered, Address block) {
  if (!offered.empty() && block - offered.back().end < kBlockBytes) {
    offered.back().end = block + kBlockBytes;
  } else {
    offered.push_back({block, block + kBlockBytes});
  }
}

}  // namespace

WarmFrameMemory::WarmFrameMemory(size_t bytes) {
  Offer& offer = LastOffer();
  const std::lock_guard<std::mutex> lock(offer.mutex);
  const bool is_warm = Rewarm(offer) >= bytes - bytes / 4;
  offer.used_at = Clock::now();
  if (is_warm) {
    return;
  }
  offer.stretches.clear();
  std::vector<std::unique_ptr<char[]>> blocks(bytes / kBlockBytes + 1);
  for (std::unique_ptr<char[]>& block : blocks) {
    block = std::make_unique<char[]>(kBlockBytes);
    NoteOffered(offer.stretches, reinterpret_cast<Address>(block.get()));
  }
  lid_ = std::move(blocks.back());
}

}  // namespace heapside
