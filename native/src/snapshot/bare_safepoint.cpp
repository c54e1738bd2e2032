#include "snapshot/bare_safepoint.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "snapshot/order.h"

namespace heapside {
namespace {

struct Errand {
  const std::function<void()>& work;
  bool has_run;
  std::exception_ptr failure;
};

jint JNICALL RunErrand(jvmtiHeapReferenceKind /*kind*/, const jvmtiHeapReferenceInfo* /*info*/,
                       jlong /*class_tag*/, jlong /*referrer_class_tag*/, jlong /*size*/,
                       jlong* /*tag*/, jlong* /*referrer_tag*/, jint /*length*/, void* data) {
  Errand& errand = *static_cast<Errand*>(data);
  try {
    if (!std::exchange(errand.has_run, true)) {
      errand.work();
    }
  } catch (...) {
    errand.failure = std::current_exception();
  }
  return JVMTI_VISIT_ABORT;
}

}  // namespace

// A walk that asks only for tagged objects needs no object of a compiled frame on the heap, so
// HotSpot spares the frames. It starts with the oldest thread, and ends at the first with a tag.
// The scanning thread has one, which keeps it from ever reaching the heap.
void RunAtBareSafepoint(JNIEnv* env, jni::Ref<jobjectArray> threads,
                        const std::function<void()>& at_safepoint) {
  constexpr jsize kTagged = 8;
  const TaggingEnv jvmti(env);
  const jsize end = std::min(env->GetArrayLength(threads.get()), kTagged);
  for (jsize i = kScanningThreadTag; i < end; i++) {
    jvmti.Tag(jni::Local<jobject>(env, env->GetObjectArrayElement(threads.get(), i)), i);
  }
  Errand errand{at_safepoint, false, nullptr};
  jvmtiHeapCallbacks callbacks{};
  callbacks.heap_reference_callback = RunErrand;
  Check(jvmti->FollowReferences(JVMTI_HEAP_FILTER_UNTAGGED, nullptr, nullptr, &callbacks, &errand),
        "FollowReferences");
  if (errand.failure) {
    std::rethrow_exception(errand.failure);
  }
}

}  // namespace heapside
