#ifndef HEAPSIDE_PROBE_RESPONDER_H_
#define HEAPSIDE_PROBE_RESPONDER_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <string>
#include <thread>

#include "jni_bridge.h"

namespace heapside {

// Answers probes on a listening socket that Java serves too. This is not Java because it must work
// during a collection, and with no free heap. ProbeResponder.java has the contract.
class ProbeResponder {
 public:
  ProbeResponder(int listener, std::string up, std::string down);

  void Answer(JNIEnv* env, jboolean live, jboolean ready, jlong valid_nanos);
  void Withdraw(JNIEnv* env);
  jint NextUnanswered(JNIEnv* env);
  void Destroy(JNIEnv* env);

 private:
  using Clock = std::chrono::steady_clock;

  void Serve() noexcept;
  bool TryToAnswer(int connection);
  void PassOn(int connection) noexcept;

  const int listener_;
  const std::string up_;
  const std::string down_;
  std::atomic<bool> live_{true};
  std::atomic<bool> ready_{true};
  std::atomic<Clock::time_point> valid_until_{Clock::time_point()};
  std::atomic<bool> serving_{false};
  std::thread thread_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<int> unanswered_;
  bool accepting_ = false;
};

}  // namespace heapside

#endif  // HEAPSIDE_PROBE_RESPONDER_H_
