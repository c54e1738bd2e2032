#include "snapshot/results.h"

#include <sys/mman.h>

#include <cerrno>
#include <new>
#include <system_error>

namespace heapside {
namespace {

constexpr size_t kHandlesPerRow = 8;

constexpr size_t CacheLines(size_t bytes) { return (bytes + 63) / 64 * 64; }

template <typename T>
void Place(Appendable<T>& array, size_t capacity, char*& next) {
  array.items = reinterpret_cast<T*>(next);
  array.capacity = capacity;
  next += CacheLines(capacity * sizeof(T));
}

}  // namespace

SharedResults::SharedResults(size_t rows, size_t steps, size_t candidates)
    : bytes_(CacheLines(sizeof(Results)) + rows * sizeof(ClassRow) +
             CacheLines(rows * kHandlesPerRow * sizeof(HandleSlot)) +
             CacheLines(steps * sizeof(Step)) + CacheLines(candidates)) {
  void* memory = mmap(nullptr, bytes_, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(), "no memory for the snapshot's results");
  }
  results_ = new (memory) Results{};
  char* next = static_cast<char*>(memory) + CacheLines(sizeof(Results));
  Place(results_->rows, rows, next);
  Place(results_->handles, rows * kHandlesPerRow, next);
  Place(results_->steps, steps, next);
  Place(results_->live_candidates, candidates, next);
}

SharedResults::~SharedResults() { munmap(results_, bytes_); }

}  // namespace heapside
