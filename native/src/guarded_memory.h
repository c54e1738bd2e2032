#ifndef HEAPSIDE_GUARDED_MEMORY_H_
#define HEAPSIDE_GUARDED_MEMORY_H_

#include <unistd.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <vector>

#include "platform.h"
#include "snapshot/vm_structs.h"

namespace heapside {

// Reads memory by way of a pipe, so that a wrong address is an Unreadable and no signal.
class GuardedMemory {
 public:
  struct Unreadable : std::runtime_error {
    Unreadable() : std::runtime_error("this JVM's structures are not where they should be") {}
  };

  GuardedMemory() {
    if (!OpenPipe(pipe_.data())) {
      throw std::runtime_error("the process has no file descriptor left");
    }
  }
  ~GuardedMemory() {
    close(pipe_[0]);
    close(pipe_[1]);
  }
  GuardedMemory(const GuardedMemory&) = delete;
  GuardedMemory& operator=(const GuardedMemory&) = delete;

  template <typename T>
  T Read(Address address) const {
    T value{};
    Copy(address, &value, sizeof(T));
    return value;
  }

  Address Word(Address address) const { return Read<Address>(address); }

  // The items from `start` up to `end`, but no more than a megabyte of them.
  template <typename T>
  std::vector<T> ReadAll(Address start, Address end) const {
    std::vector<T> items(std::min<size_t>(end - start, size_t{1} << 20) / sizeof(T));
    Copy(start, items.data(), items.size() * sizeof(T));
    return items;
  }

 private:
  void Copy(Address from, void* to, size_t bytes) const {
    // The least that a pipe holds.
    constexpr size_t kPiece = 4096;
    for (size_t done = 0; done < bytes; done += kPiece) {
      const size_t size = std::min(kPiece, bytes - done);
      const ssize_t written = write(pipe_[1], reinterpret_cast<const void*>(from + done), size);
      if (written <= 0 ||
          read(pipe_[0], static_cast<char*>(to) + done, size) != static_cast<ssize_t>(size)) {
        throw Unreadable();
      }
    }
  }

  std::array<int, 2> pipe_{};
};

}  // namespace heapside

#endif  // HEAPSIDE_GUARDED_MEMORY_H_
