#ifndef HEAPSIDE_SNAPSHOT_CHILD_MEMORY_H_
#define HEAPSIDE_SNAPSHOT_CHILD_MEMORY_H_

// Containers for the forked child. Another thread may have held malloc's lock at the fork, so they
// take memory straight from the kernel. It comes zeroed, and goes back when the child exits.

#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstddef>

#include "snapshot/vm_structs.h"

namespace heapside {

// The child's exit codes.
enum class Failure {
  kOutOfMemory = 3,
  kSelfTest = 4,
  kOrphaned = 5,
  kTooManyClasses = 6,
  // The scan must be done again, with the roots as JVMTI names them.
  kUnknownFrame = 7,
  kNeedsNamedRoots = 8
};

[[noreturn]] inline void Fail(Failure failure) { _exit(static_cast<int>(failure)); }

inline void* MappedOrFail(void* memory) {
  if (memory == MAP_FAILED) {
    Fail(Failure::kOutOfMemory);
  }
  return memory;
}

// Costs memory only where it is touched.
template <typename T>
T* MapArray(size_t count) {
  void* memory = MappedOrFail(mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE,
                                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  madvise(memory, count * sizeof(T), MADV_HUGEPAGE);
  return static_cast<T*>(memory);
}

template <typename T>
class Stack {
 public:
  void Push(const T& value) {
    if (size_ == capacity_) {
      Grow();
    }
    data_[size_++] = value;
  }
  T Pop() { return data_[--size_]; }
  void Truncate(size_t size) { size_ = size; }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](size_t index) const { return data_[index]; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }

 private:
  __attribute__((noinline)) void Grow() {
    const size_t bytes = capacity_ * sizeof(T);
    data_ = static_cast<T*>(MappedOrFail(mremap(data_, bytes, 2 * bytes, MREMAP_MAYMOVE)));
    capacity_ *= 2;
  }

  size_t capacity_ = 4096;
  size_t size_ = 0;
  T* data_ = MapArray<T>(capacity_);
};

// A hash table from addresses other than zero. An absent key reads as a zeroed value.
template <typename V>
class AddressMap {
 public:
  V Get(Address key) const { return Probe(key).value; }

  void Put(Address key, V value) {
    if (4 * size_ > mask_) {
      Grow();
    }
    Entry& entry = Probe(key);
    size_ += entry.key == 0 ? 1 : 0;
    entry = {key, value};
  }

 private:
  struct Entry {
    Address key;
    V value;
  };

  Entry& Probe(Address key) const {
    size_t index = (key * 0x9E3779B97F4A7C15U) >> 32;
    while (entries_[index & mask_].key != key && entries_[index & mask_].key != 0) {
      index++;
    }
    return entries_[index & mask_];
  }

  void Grow() {
    Entry* old = entries_;
    const size_t old_count = mask_ + 1;
    mask_ = 4 * old_count - 1;
    entries_ = MapArray<Entry>(mask_ + 1);
    for (size_t i = 0; i < old_count; i++) {
      if (old[i].key != 0) {
        Probe(old[i].key) = old[i];
      }
    }
    munmap(old, old_count * sizeof(Entry));
  }

  size_t mask_ = 4095;
  size_t size_ = 0;
  Entry* entries_ = MapArray<Entry>(mask_ + 1);
};

// For std::lock_guard. The child's threads are not pthreads, so they cannot use its mutexes.
class SpinLock {
 public:
  void lock() {
    while (held_.exchange(true, std::memory_order_acquire)) {
      sched_yield();
    }
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_{false};
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_CHILD_MEMORY_H_
