#ifndef HEAPSIDE_SNAPSHOT_MEMORY_WATCH_H_
#define HEAPSIDE_SNAPSHOT_MEMORY_WATCH_H_

#include <condition_variable>
#include <mutex>
#include <thread>

#include "memory_gauges.h"
#include "snapshot/child_process.h"

namespace heapside {

// Kills the child when less than a reserve of memory is left. It has a thread that the JVM does not
// know of: copies pile up fastest during a collection, which stops any thread that returns to Java.
class MemoryWatch {
 public:
  // Start it before the fork.
  MemoryWatch(const MemoryGauges& gauges, int64_t reserve, ChildProcess& child);
  ~MemoryWatch();
  MemoryWatch(const MemoryWatch&) = delete;
  MemoryWatch& operator=(const MemoryWatch&) = delete;

  bool has_killed() const { return has_killed_; }

 private:
  void Watch();
  int64_t Spare() const;

  const MemoryGauges& gauges_;
  const int64_t reserve_;
  ChildProcess& child_;
  std::atomic<bool> has_killed_{false};
  std::mutex lock_;
  std::condition_variable stopped_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_MEMORY_WATCH_H_
