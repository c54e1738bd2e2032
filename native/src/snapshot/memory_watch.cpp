#include "snapshot/memory_watch.h"

#include <algorithm>
#include <csignal>

namespace heapside {

MemoryWatch::MemoryWatch(const MemoryGauges& gauges, int64_t reserve, ChildProcess& child)
    : gauges_(gauges), reserve_(reserve), child_(child), thread_([this] { Watch(); }) {}

MemoryWatch::~MemoryWatch() {
  {
    const std::lock_guard<std::mutex> guard(lock_);
    stopping_ = true;
  }
  stopped_.notify_one();
  thread_.join();
}

void MemoryWatch::Watch() {
  // Many GC threads, faulting pages in as fast as they can, copy less than this.
  constexpr int64_t kBytesPerMicrosecond = 16'000;
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  pthread_setname_np(pthread_self(), "heapside-watch");
  std::unique_lock<std::mutex> guard(lock_);
  while (!stopping_) {
    const int64_t spare = Spare();
    if (spare < 0 && child_.forked()) {
      has_killed_ = true;
      child_.Reap();
      return;
    }
    stopped_.wait_for(guard, std::chrono::microseconds(
                                 std::clamp<int64_t>(spare / kBytesPerMicrosecond, 500, 20'000)));
  }
}

// Unknown headroom is none.
int64_t MemoryWatch::Spare() const {
  try {
    return gauges_.Headroom(nullptr) - reserve_;
  } catch (const std::exception&) {
    return -1;
  }
}

}  // namespace heapside
