#include "heap_iteration.h"

#include <chrono>

#include "HeapIteration_jni.h"
#include "jvmti_env.h"

namespace heapside {
namespace {

// Fetching an object revives it for a moment. The garbage among them may fill the heap, so they
// are fetched in this many batches, with tags from -1 down.
constexpr jint kBatches = 32;

struct Progress {
  jint found;
  jint limit;
};

jint JNICALL OnInstance(jlong class_tag, jlong /*size*/, jlong* tag, jint /*length*/, void* data) {
  Progress& progress = *static_cast<Progress*>(data);
  if (progress.found == progress.limit) {
    return JVMTI_VISIT_ABORT;
  }
  // A Class object that has a tag keeps it, and one that was found does not select its instances.
  if (class_tag > 0 && *tag == 0) {
    *tag = -1 - progress.found++ % kBatches;
  }
  return 0;
}

}  // namespace

jlong JNI_HeapIteration_Create(JNIEnv* /*env*/) {
  return reinterpret_cast<jlong>(new HeapIteration);
}

jlong HeapIteration::Run(JNIEnv* env, jni::Ref<jobjectArray> classes, jint limit) {
  const TaggingEnv jvmti(env);
  jvmti.TagElements(env, classes, 1);
  // With a single class HotSpot can skip the others without a look-up in the tag map.
  const jni::Local<jclass> only(
      env, env->GetArrayLength(classes.get()) == 1
               ? static_cast<jclass>(env->GetObjectArrayElement(classes.get(), 0))
               : nullptr);
  jvmtiHeapCallbacks callbacks{};
  callbacks.heap_iteration_callback = OnInstance;
  Progress progress{0, limit};
  const auto start = std::chrono::steady_clock::now();
  Check(jvmti->IterateThroughHeap(JVMTI_HEAP_FILTER_CLASS_UNTAGGED, only.get(), &callbacks,
                                  &progress),
        "IterateThroughHeap");
  const std::chrono::nanoseconds pause = std::chrono::steady_clock::now() - start;

  found_.reserve(found_.size() + progress.found);
  for (jint batch = 0; batch < kBatches; batch++) {
    const jni::Local<jobjectArray> objects = jvmti.ObjectsWithTag(env, -1 - batch);
    for (jsize i = env->GetArrayLength(objects.get()); i-- > 0;) {
      const jni::Local<jobject> object(env, env->GetObjectArrayElement(objects.get(), i));
      const jweak weak = env->NewWeakGlobalRef(object.get());
      jni::CheckException(env);
      found_.push_back(weak);
    }
  }
  return pause.count();
}

void HeapIteration::Destroy(JNIEnv* env) {
  for (const jweak weak : found_) {
    env->DeleteWeakGlobalRef(weak);
  }
  delete this;
}

}  // namespace heapside
