#include <chrono>
#include <vector>

#include "GlobalRoots_jni.h"
#include "deadline.h"
#include "java_arrays.h"
#include "jvmti_env.h"

namespace heapside {
namespace {

// A class's tag is its place in Java's list, from 1.
struct Census {
  Deadline deadline;
  jlong first_hidden_tag;
  std::vector<jlong> counts;
  bool saw_global = false;
  bool finished = false;
};

jint JNICALL OnRoot(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* /*info*/,
                    jlong class_tag, jlong /*referrer_class_tag*/, jlong /*size*/, jlong* tag,
                    jlong* /*referrer_tag*/, jint /*length*/, void* data) {
  Census& census = *static_cast<Census*>(data);
  // HotSpot reports the boot classes right after the global references. It must be stopped at one
  // of those roots: if the roots run out, JDK 17 makes a pass over the whole heap.
  census.finished |= census.saw_global && kind == JVMTI_HEAP_REFERENCE_SYSTEM_CLASS;
  if (census.finished || census.deadline.HasPassed()) {
    return JVMTI_VISIT_ABORT;
  }
  if (kind == JVMTI_HEAP_REFERENCE_JNI_GLOBAL) {
    census.saw_global = true;
    if (class_tag < census.first_hidden_tag && *tag < census.first_hidden_tag) {
      census.counts[class_tag]++;
    }
  }
  return 0;
}

}  // namespace

jni::Local<jobject> JNI_GlobalRoots_Count(JNIEnv* env, jni::Ref<jobjectArray> counted,
                                          jni::Ref<jobjectArray> hidden, jlong nanos) {
  const jlong first_hidden_tag = env->GetArrayLength(counted.get()) + 1;
  Census census{Deadline(nanos), first_hidden_tag, std::vector<jlong>(first_hidden_tag)};
  const TaggingEnv jvmti(env);
  jvmti.TagElements(env, counted, 1);
  jvmti.TagElements(env, hidden, first_hidden_tag);

  jvmtiHeapCallbacks callbacks{};
  callbacks.heap_reference_callback = OnRoot;
  const auto start = std::chrono::steady_clock::now();
  Check(jvmti->FollowReferences(0, nullptr, nullptr, &callbacks, &census), "FollowReferences");
  const std::chrono::nanoseconds pause = std::chrono::steady_clock::now() - start;
  return Java_Counts_Constructor(env, WriteRecords(env, census.counts), pause.count(),
                                 census.deadline.was_met());
}

}  // namespace heapside
