#ifndef HEAPSIDE_PLATFORM_H_
#define HEAPSIDE_PLATFORM_H_

// What glibc 2.17 or musl lacks. A release links against those, so a call that is newer than 2012
// (gettid, getrandom, memfd_create, close_range) goes through syscall(), and may fail with ENOSYS.

#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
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

// Linux before 5.14 answers EINVAL.
#ifndef MADV_POPULATE_READ
#define MADV_POPULATE_READ 22
#define MADV_POPULATE_WRITE 23
#endif

namespace heapside {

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

#endif  // __linux__

#endif  // HEAPSIDE_PLATFORM_H_
