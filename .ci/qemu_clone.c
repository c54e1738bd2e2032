// Preloaded under qemu-user, which refuses a fork that sends no signal at its end.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <sys/syscall.h>

static long (*next)(long, ...);

__attribute__((constructor)) static void FindNext(void) { next = dlsym(RTLD_NEXT, "syscall"); }

long syscall(long number, long a, long b, long c, long d, long e, long f) {
  return next(number, number == SYS_clone && a == 0 ? SIGCHLD : a, b, c, d, e, f);
}
