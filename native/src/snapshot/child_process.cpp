#include "snapshot/child_process.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <system_error>

#include "platform.h"

namespace heapside {
namespace {

// Raw system calls throughout: libjsig intercepts sigaction, and glibc's fork runs atfork handlers.

uint64_t SetBlockedSignals(uint64_t blocked) {
  uint64_t before = 0;
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &blocked, &before, sizeof(blocked));
  return before;
}

// Every other signal stays blocked, and Linux kills a process that faults with the signal blocked.
void DieAtDeadline(unsigned seconds) {
  const std::array<uint64_t, 4> default_action{};
  syscall(SYS_rt_sigaction, SIGALRM, default_action.data(), nullptr, sizeof(uint64_t));
  SetBlockedSignals(~(uint64_t{1} << (SIGALRM - 1)));
  alarm(seconds);
}

void CloseListedDescriptors() {
  // Frees a descriptor, in case the JVM has used them all.
  close(0);
  const int directory = open("/proc/self/fd", O_RDONLY | O_DIRECTORY);
  alignas(dirent) std::array<char, 4096> buffer{};
  long length = 0;
  while ((length = syscall(SYS_getdents64, directory, buffer.data(), buffer.size())) > 0) {
    for (long at = 0; at < length;) {
      const auto* entry = reinterpret_cast<const dirent*>(&buffer[at]);
      int descriptor = directory;
      std::from_chars(entry->d_name, entry->d_name + std::strlen(entry->d_name), descriptor);
      if (descriptor != directory) {
        close(descriptor);
      }
      at += entry->d_reclen;
    }
  }
  close(directory);
}

void CloseAllDescriptors() {
  // The same on every architecture. Linux before 5.9, and some seccomp profiles, refuse it.
  constexpr long kCloseRange = 436;
  if (syscall(kCloseRange, 0, ~0U, 0) != 0) {
    CloseListedDescriptors();
  }
}

void VolunteerForOomKiller() {
  const int file = open("/proc/self/oom_score_adj", O_WRONLY);
  if (file >= 0) {
    [[maybe_unused]] const ssize_t written = write(file, "1000", 4);
    close(file);
  }
}

// Only just below the application: while the child lives, the application's writes copy. From Linux
// 6.12 on, asking for long time slices lets any thread that wakes go first.
void YieldToApplication() {
  struct {
    uint32_t size;
    uint32_t policy;
    uint64_t flags;
    int32_t niceness;
    uint32_t priority;
    uint64_t slice_nanos;
    uint64_t deadline;
    uint64_t period;
  } wish{};
  wish.size = sizeof(wish);
  wish.niceness = nice(1);
  wish.slice_nanos = 20'000'000;
  syscall(SYS_sched_setattr, 0, &wish, 0);
}

void Isolate(pid_t parent, unsigned deadline_seconds) {
  CloseAllDescriptors();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) {
    Fail(Failure::kOrphaned);
  }
  prctl(PR_SET_NAME, "heapside-scan");
  VolunteerForOomKiller();
  // After oom_score_adj, which this makes unwritable. The child holds all of the heap's secrets.
  prctl(PR_SET_DUMPABLE, 0);
  DieAtDeadline(deadline_seconds);
  YieldToApplication();
}

std::string Describe(int status) {
  if (WIFSIGNALED(status)) {
    return "was killed by signal " + std::to_string(WTERMSIG(status));
  }
  switch (static_cast<Failure>(WEXITSTATUS(status))) {
    case Failure::kOutOfMemory:
      return "ran out of memory";
    case Failure::kTooManyClasses:
      return "met more classes than it had room for";
    default:
      return "exited with status " + std::to_string(WEXITSTATUS(status));
  }
}

}  // namespace

bool ChildProcess::Fork(unsigned deadline_seconds) {
  const pid_t parent = getpid();
  const uint64_t blocked = SetBlockedSignals(~uint64_t{0});
  // With no exit signal, the host gets no SIGCHLD, and its own wait() calls do not see the child.
  const auto pid = static_cast<pid_t>(syscall(SYS_clone, 0, nullptr, nullptr, nullptr, nullptr));
  if (pid == 0) {
    Isolate(parent, deadline_seconds);
    return true;
  }
  const int error = errno;
  SetBlockedSignals(blocked);
  if (pid < 0) {
    throw std::system_error(error, std::generic_category(), "fork failed");
  }
  pid_ = pid;
  return false;
}

void ChildProcess::Wait(int options) {
  int status = 0;
  const pid_t reaped = TEMP_FAILURE_RETRY(waitpid(pid_, &status, options | __WALL));
  if (reaped != 0) {
    ending_ = reaped < 0 ? "was reaped by other native code" : Describe(status);
    exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    misread_ = WIFSIGNALED(status)
                   ? WTERMSIG(status) == SIGSEGV || WTERMSIG(status) == SIGBUS
                   : FailedWith(Failure::kSelfTest) || FailedWith(Failure::kUnknownFrame);
  }
}

std::optional<std::string> ChildProcess::Ending() {
  const std::lock_guard<std::recursive_mutex> guard(lock_);
  if (forked() && !ending_) {
    Wait(WNOHANG);
  }
  return ending_;
}

void ChildProcess::Reap() {
  const std::lock_guard<std::recursive_mutex> guard(lock_);
  // A pid is not reused before it is waited for, so after this check it is still the child's.
  if (forked() && !Ending()) {
    kill(pid_, SIGKILL);
    Wait(0);
  }
}

void StartChildThread(int (*main)(void*), void* argument) {
  constexpr size_t kStackSize = size_t{256} * 1024;
  CloneThread(main, argument, MapArray<char>(kStackSize) + kStackSize);
}

void Signal(std::atomic<uint32_t>& word) {
  word = 1;
  syscall(SYS_futex, &word, FUTEX_WAKE, 1);
}

void AwaitSignal(std::atomic<uint32_t>& word, std::chrono::microseconds timeout) {
  const timespec wait{timeout.count() / 1'000'000, timeout.count() % 1'000'000 * 1000};
  syscall(SYS_futex, &word, FUTEX_WAIT, 0, &wait);
}

}  // namespace heapside
