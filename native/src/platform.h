#ifndef HEAPSIDE_PLATFORM_H_
#define HEAPSIDE_PLATFORM_H_

// What glibc 2.17, musl or macOS lacks. A release links against the first two, so a call that is
// newer than 2012 (gettid, getrandom, memfd_create, close_range) goes through syscall(), and may
// fail with ENOSYS.

#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#ifndef TEMP_FAILURE_RETRY
#define TEMP_FAILURE_RETRY(call)              \
  [&] {                                       \
    auto outcome = (call);                    \
    while (outcome == -1 && errno == EINTR) { \
      outcome = (call);                       \
    }                                         \
    return outcome;                           \
  }()
#endif

#ifdef __linux__

#include <sys/syscall.h>

// Linux before 5.14 answers EINVAL.
#ifndef MADV_POPULATE_READ
#define MADV_POPULATE_READ 22
#define MADV_POPULATE_WRITE 23
#endif

namespace heapside {

// A pipe that never blocks, and that a program which the host starts does not inherit.
inline bool OpenPipe(int* ends) { return pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0; }

// Takes disk blocks for a range, and lengthens the file to its end. Gives an errno, or zero.
inline int AllocateBlocks(int file, off_t from, off_t to) {
  int error = 0;
  while ((error = posix_fallocate(file, from, to - from)) == EINTR) {
  }
  return error;
}

// Runs `main` on a bare thread, which shares the caller's thread-local storage and ends when `main`
// returns. Gives its id, or a negated errno. `stack_top` is aligned to 16 bytes.
// Not libc's clone(), which refuses CLONE_THREAD since musl 1.2.5.
inline long CloneThread(int (*main)(void*), void* argument, void* stack_top) {
  constexpr long kFlags =
      CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM;
#if defined(__x86_64__)
  long result = SYS_clone;  // NOLINT(misc-const-correctness)
  asm volatile(
      "syscall\n"
      "test %%rax, %%rax\n"
      "jnz 1f\n"
      "mov %[argument], %%rdi\n"
      "call *%[main]\n"
      "mov %%eax, %%edi\n"
      "mov %[exit], %%eax\n"
      "syscall\n"
      "1:"
      : "+&a"(result)
      : "D"(kFlags),
        "S"(stack_top), [main] "r"(main), [argument] "r"(argument), [exit] "i"(SYS_exit)
      : "rcx", "r11", "cc", "memory");
  return result;
#elif defined(__aarch64__)
  register long result asm("x0") = kFlags;
  register void* stack asm("x1") = stack_top;
  register long call asm("x8") = SYS_clone;
  asm volatile(
      "svc #0\n"
      "cbnz x0, 1f\n"
      "mov x0, %[argument]\n"
      "blr %[main]\n"
      "mov x8, %[exit]\n"
      "svc #0\n"
      "1:"
      : "+&r"(result)
      : "r"(stack), "r"(call), [main] "r"(main), [argument] "r"(argument), [exit] "i"(SYS_exit)
      : "memory");
  return result;
#else
  const int thread = clone(main, stack_top, kFlags, argument);
  return thread < 0 ? -errno : thread;
#endif
}

}  // namespace heapside

#else  // macOS

namespace heapside {

inline bool OpenPipe(int* ends) {
  if (pipe(ends) != 0) {
    return false;
  }
  for (int i = 0; i < 2; i++) {
    fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    fcntl(ends[i], F_SETFL, O_NONBLOCK);
  }
  return true;
}

// macOS allocates only at a file's end.
inline int AllocateBlocks(int file, off_t /*from*/, off_t to) {
  struct stat status {};
  if (fstat(file, &status) != 0) {
    return errno;
  }
  if (to <= status.st_size) {
    return 0;
  }
  fstore_t blocks{F_ALLOCATEALL, F_PEOFPOSMODE, 0, to - status.st_size, 0};
  return fcntl(file, F_PREALLOCATE, &blocks) == -1 || ftruncate(file, to) != 0 ? errno : 0;
}

}  // namespace heapside

#endif  // __linux__

#endif  // HEAPSIDE_PLATFORM_H_
