#include <chrono>
#include <vector>

#include "Threads_jni.h"
#include "jvmti_env.h"

namespace heapside {
namespace {

// As StackTraceElement counts: -2 for a native method, and -1 if unknown.
jint LineOf(jvmtiEnv* jvmti, const jvmtiFrameInfo& frame) {
  if (frame.location < 0) {
    return -2;
  }
  jint count = 0;
  JvmtiBuffer<jvmtiLineNumberEntry> table(jvmti);
  if (jvmti->GetLineNumberTable(frame.method, &count, table.out()) != JVMTI_ERROR_NONE) {
    return -1;
  }
  jvmtiLineNumberEntry best{-1, -1};
  for (jint i = 0; i < count; i++) {
    if (table[i].start_location <= frame.location &&
        table[i].start_location > best.start_location) {
      best = table[i];
    }
  }
  return best.line_number;
}

// Leaves out a frame whose class has been unloaded since the thread ran on.
void AddFrame(JNIEnv* env, jvmtiEnv* jvmti, const jvmtiFrameInfo& frame, jni::Ref<jobject> frames) {
  jclass declaring = nullptr;
  if (jvmti->GetMethodDeclaringClass(frame.method, &declaring) != JVMTI_ERROR_NONE) {
    return;
  }
  const jni::Local<jclass> owner(env, declaring);
  JvmtiBuffer<char> name(jvmti);
  Check(jvmti->GetMethodName(frame.method, name.out(), nullptr, nullptr), "GetMethodName");
  JvmtiBuffer<char> file(jvmti);
  const bool has_file = jvmti->GetSourceFileName(owner.get(), file.out()) == JVMTI_ERROR_NONE;
  Java_Threads_addFrame(env, frames, owner, jni::NewString(env, name.get()),
                        jni::NewString(env, has_file ? file.get() : ""), LineOf(jvmti, frame));
}

}  // namespace

jni::Local<jobjectArray> JNI_Threads_Platform(JNIEnv* env) {
  jvmtiEnv* jvmti = SharedJvmti(env);
  jint count = 0;
  JvmtiBuffer<jthread> threads(jvmti);
  Check(jvmti->GetAllThreads(&count, threads.out()), "GetAllThreads");
  return MoveToArray(env, "java/lang/Thread", threads.get(), count);
}

jlong JNI_Threads_CpuNanos(JNIEnv* env, jni::Ref<jobject> thread) {
  jlong nanos = 0;
  return SharedJvmti(env)->GetThreadCpuTime(thread.get(), &nanos) == JVMTI_ERROR_NONE ? nanos : -1;
}

// Not GetFrameCount: on JDK 17 that reads freed memory, and crashes the JVM, if the thread exits
// during the call.
jint JNI_Threads_Depth(JNIEnv* env, jni::Ref<jobject> thread) {
  for (jint room = 256;; room *= 8) {
    std::vector<jvmtiFrameInfo> frames(room);
    jint depth = 0;
    if (SharedJvmti(env)->GetStackTrace(thread.get(), 0, room, frames.data(), &depth) !=
        JVMTI_ERROR_NONE) {
      return 0;
    }
    if (depth < room) {
      return depth;
    }
  }
}

jlong JNI_Threads_Stack(JNIEnv* env, jni::Ref<jobject> thread, jint depth,
                        jni::Ref<jobject> frames) {
  jvmtiEnv* jvmti = SharedJvmti(env);
  std::vector<jvmtiFrameInfo> found(depth);
  jint count = 0;
  const auto start = std::chrono::steady_clock::now();
  const jvmtiError error = jvmti->GetStackTrace(thread.get(), 0, depth, found.data(), &count);
  const std::chrono::nanoseconds pause = std::chrono::steady_clock::now() - start;
  if (error != JVMTI_ERROR_THREAD_NOT_ALIVE) {
    Check(error, "GetStackTrace");
    for (jint i = 0; i < count; i++) {
      AddFrame(env, jvmti, found[i], frames);
    }
  }
  return pause.count();
}

}  // namespace heapside
