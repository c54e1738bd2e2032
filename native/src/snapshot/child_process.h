#ifndef HEAPSIDE_SNAPSHOT_CHILD_PROCESS_H_
#define HEAPSIDE_SNAPSHOT_CHILD_PROCESS_H_

#include <sys/types.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>

#include "snapshot/child_memory.h"

namespace heapside {

// A forked copy of the JVM, cut off from all that it shares with the original. It holds no
// descriptor, runs no signal, atfork or exit handler, dumps no core, and dies with its parent.
class ChildProcess {
 public:
  ChildProcess() = default;
  ~ChildProcess() { Reap(); }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // True in the child, which from then on may not allocate, lock, throw, or return into the JVM.
  // The calling thread must live as long as the JVM. Throws std::system_error if the fork fails.
  bool Fork(unsigned deadline_seconds);

  bool forked() const { return pid_ != 0; }

  // How the child ended, once it has.
  std::optional<std::string> Ending();

  // Whether it ended by misreading memory or failing a check, and not for want of a resource.
  bool misread() const { return misread_; }

  // Whether it gave up for that reason.
  bool FailedWith(Failure failure) const { return exit_code_ == static_cast<int>(failure); }

  // Kills the child if it still runs, and waits until it is gone.
  void Reap();

 private:
  void Wait(int options);

  std::atomic<pid_t> pid_{0};
  // Guards the rest, and the wait that frees the pid.
  std::recursive_mutex lock_;
  std::optional<std::string> ending_;
  bool misread_ = false;
  int exit_code_ = 0;
};

// In the child: runs `main` on a bare kernel thread. Does nothing if the kernel refuses one.
void StartChildThread(int (*main)(void*), void* argument);

// Sets a word in memory that parent and child share to 1, and wakes the other.
void Signal(std::atomic<uint32_t>& word);

// Returns when the other has set the word, or after the time-out.
void AwaitSignal(std::atomic<uint32_t>& word, std::chrono::microseconds timeout);

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_CHILD_PROCESS_H_
