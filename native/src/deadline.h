#ifndef HEAPSIDE_DEADLINE_H_
#define HEAPSIDE_DEADLINE_H_

#include <chrono>
#include <cstdint>

namespace heapside {

// A time limit that is cheap enough to ask about in every callback of a heap walk. It runs from
// the first question, so a collection that the walk had to wait for does not use it up.
class Deadline {
 public:
  explicit Deadline(int64_t nanos) : allowed_(nanos) {}

  // Stays true once it is: JDK 17 ignores an abort from a JNI_LOCAL callback, so it must be
  // repeated.
  bool HasPassed() {
    constexpr uint32_t kCallsPerReading = 64;
    if (!passed_ && calls_++ % kCallsPerReading == 0) {
      const Clock::time_point now = Clock::now();
      start_ = calls_ == 1 ? now : start_;
      passed_ = now - start_ >= allowed_;
    }
    return passed_;
  }

  bool was_met() const { return !passed_; }

 private:
  using Clock = std::chrono::steady_clock;

  std::chrono::nanoseconds allowed_;
  Clock::time_point start_;
  uint64_t calls_ = 0;
  bool passed_ = false;
};

}  // namespace heapside

#endif  // HEAPSIDE_DEADLINE_H_
