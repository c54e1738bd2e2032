#include <algorithm>
#include <chrono>
#include <ctime>
#include <thread>
#include <vector>

#include "AllocationStalls_jni.h"
#include "jvmti_env.h"

namespace heapside {
namespace {

// The application counts as held up if it gets less than one part in this many.
constexpr jlong kParts = 5;

// A thread that waits for memory still says that it runs bytecode. The JVM's own threads, which
// also wait while RUNNABLE, have a native frame on top or none.
bool WantsToRun(jvmtiEnv* jvmti, jthread thread) {
  jint state = 0;
  jmethodID method = nullptr;
  jlocation location = -1;
  return jvmti->GetThreadState(thread, &state) == JVMTI_ERROR_NONE &&
         (state & JVMTI_THREAD_STATE_RUNNABLE) != 0 &&
         (state & (JVMTI_THREAD_STATE_IN_NATIVE | JVMTI_THREAD_STATE_SUSPENDED)) == 0 &&
         jvmti->GetFrameLocation(thread, 0, &method, &location) == JVMTI_ERROR_NONE &&
         location >= 0;
}

// Negative for a thread that has ended.
jlong CpuNanos(jvmtiEnv* jvmti, jthread thread) {
  jlong nanos = 0;
  return jvmti->GetThreadCpuTime(thread, &nanos) == JVMTI_ERROR_NONE ? nanos : -1;
}

jlong ProcessCpuNanos() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return time.tv_sec * 1'000'000'000L + time.tv_nsec;
}

bool AreHeldUp(jvmtiEnv* jvmti, const std::vector<jthread>& threads, jlong nanos, jint processors) {
  std::vector<jthread> wanting;
  for (jthread thread : threads) {
    if (static_cast<jint>(wanting.size()) < processors && WantsToRun(jvmti, thread)) {
      wanting.push_back(thread);
    }
  }
  if (wanting.empty()) {
    return false;
  }
  std::vector<jlong> before(threads.size());
  std::transform(threads.begin(), threads.end(), before.begin(),
                 [jvmti](jthread thread) { return CpuNanos(jvmti, thread); });
  const jlong process_before = ProcessCpuNanos();
  std::this_thread::sleep_for(std::chrono::nanoseconds(nanos));
  const jlong process = ProcessCpuNanos() - process_before;
  jlong application = 0;
  for (size_t i = 0; i < threads.size(); i++) {
    application += std::max<jlong>(0, CpuNanos(jvmti, threads[i]) - before[i]);
  }
  // The second test tells a collector's doing from a machine that is short of processors.
  return application * kParts < nanos * static_cast<jlong>(wanting.size()) &&
         application * kParts < process;
}

}  // namespace

jboolean JNI_AllocationStalls_AreHoldingUp(JNIEnv* env, jlong nanos, jint processors) {
  jvmtiEnv* jvmti = SharedJvmti(env);
  jint count = 0;
  JvmtiBuffer<jthread> all(jvmti);
  Check(jvmti->GetAllThreads(&count, all.out()), "GetAllThreads");
  // No JNI call follows, and the local references go as this method returns.
  return AreHeldUp(jvmti, {all.get(), all.get() + count}, nanos, processors) ? JNI_TRUE : JNI_FALSE;
}

}  // namespace heapside
