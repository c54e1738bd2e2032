// What a host's native code may have set up before Heapside forks.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <jvmti.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static void leave_trace(void) { close(creat("handler-ran", 0600)); }

static void on_signal(int signal) {
  (void)signal;
  leave_trace();
}

JNIEXPORT void JNICALL Java_io_heapside_heap_apps_ChainApp_installHandlers(JNIEnv* env,
                                                                           jclass type) {
  (void)env;
  (void)type;
  atexit(leave_trace);
  pthread_atfork(leave_trace, leave_trace, leave_trace);
  // The tests stop the child, which signals its parent whatever the child's exit signal is.
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_NOCLDSTOP | SA_RESTART};
  sigaction(SIGCHLD, &action, NULL);
  sigaction(SIGUSR1, &action, NULL);
}

// Makes a system call fail in every thread, when its first argument is zero.
JNIEXPORT jboolean JNICALL Java_io_heapside_heap_apps_ChainApp_refuse(JNIEnv* env, jclass type,
                                                                      jboolean fork) {
  (void)env;
  (void)type;
  const int close_range = 436;
  struct sock_filter filter[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, fork ? SYS_clone : close_range, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[0])),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | (fork ? EAGAIN : ENOSYS)),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog program = {sizeof(filter) / sizeof(filter[0]), filter};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC, &program) == 0;
}

static jint JNICALL wait_for_release(jlong class_tag, jlong size, jlong* tag, jint length,
                                     void* data) {
  (void)class_tag, (void)size, (void)tag, (void)length, (void)data;
  close(creat("held", 0600));
  while (access("held", F_OK) == 0) {
    usleep(1000);
  }
  return JVMTI_VISIT_ABORT;
}

// Stops every Java thread, as a collection would, until the file "held" is deleted.
JNIEXPORT void JNICALL Java_io_heapside_heap_apps_ChainApp_holdSafepoint(JNIEnv* env, jclass type) {
  (void)type;
  JavaVM* vm;
  jvmtiEnv* jvmti;
  (*env)->GetJavaVM(env, &vm);
  (*vm)->GetEnv(vm, (void**)&jvmti, JVMTI_VERSION_11);
  jvmtiCapabilities capabilities = {.can_tag_objects = 1};
  (*jvmti)->AddCapabilities(jvmti, &capabilities);
  jvmtiHeapCallbacks callbacks = {.heap_iteration_callback = wait_for_release};
  (*jvmti)->IterateThroughHeap(jvmti, 0, NULL, &callbacks, NULL);
}
