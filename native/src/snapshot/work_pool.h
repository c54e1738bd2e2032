#ifndef HEAPSIDE_SNAPSHOT_WORK_POOL_H_
#define HEAPSIDE_SNAPSHOT_WORK_POOL_H_

#include <algorithm>
#include <ctime>
#include <mutex>

#include "snapshot/child_memory.h"

namespace heapside {

// Passes work from busy threads to idle ones, and notices when no thread has any.
template <typename Task>
class WorkPool {
 public:
  // One thread is at work from the start. The others begin by calling Take.
  explicit WorkPool(int threads) : threads_(threads) {}

  bool HasIdleThread() const {
    return working_.load(std::memory_order_relaxed) < threads_ &&
           !stocked_.load(std::memory_order_relaxed);
  }

  void Give(const Task* tasks, size_t count) {
    const std::lock_guard<SpinLock> guard(lock_);
    std::for_each(tasks, tasks + count, [&](const Task& task) { tasks_.Push(task); });
    stocked_ = true;
  }

  // Called by a thread that has run dry. True if all work is done; the thread then still counts as
  // working, and must find more or call Close. Otherwise it is idle, and must call Take.
  bool FinishedLast() {
    const std::lock_guard<SpinLock> guard(lock_);
    if (working_ == 1 && tasks_.empty()) {
      return true;
    }
    working_--;
    return false;
  }

  // Waits for tasks, and passes each to `receive`. False once the pool is closed.
  template <typename Receive>
  bool Take(Receive receive) {
    while (!closed_) {
      if (stocked_) {
        const std::lock_guard<SpinLock> guard(lock_);
        if (!tasks_.empty()) {
          const size_t idle = threads_ - working_++;
          for (size_t share = (tasks_.size() + idle - 1) / idle; share > 0; share--) {
            receive(tasks_.Pop());
          }
          stocked_ = !tasks_.empty();
          return true;
        }
      }
      const timespec nap{0, 50'000};
      nanosleep(&nap, nullptr);
    }
    return false;
  }

  void Close() { closed_ = true; }

 private:
  const int threads_;
  SpinLock lock_;
  Stack<Task> tasks_;
  std::atomic<int> working_{1};
  std::atomic<bool> stocked_{false};
  std::atomic<bool> closed_{false};
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_WORK_POOL_H_
