#include "snapshot/write_faults.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "platform.h"

namespace heapside {

size_t MakeWritable(Address from, Address to) {
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  // Short stretches, since each call holds the lock that mmap needs.
  std::array<unsigned char, 1024> resident{};
  size_t total = 0;
  for (Address start = from / page * page; start + page <= to; start += resident.size() * page) {
    const size_t pages = std::min(resident.size(), (to - start) / page);
    if (mincore(reinterpret_cast<void*>(start), pages * page, resident.data()) != 0) {
      break;
    }
    // Only what is resident: the rest would become so.
    for (size_t first = 0, end = 0; first < pages; first = end + 1) {
      for (end = first; end < pages && (resident[end] & 1U) != 0;) {
        end++;
      }
      if (end > first) {
        madvise(reinterpret_cast<void*>(start + first * page), (end - first) * page,
                MADV_POPULATE_WRITE);
        total += (end - first) * page;
      }
    }
  }
  return total;
}

long CountPageFaults() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_minflt;
}

}  // namespace heapside
