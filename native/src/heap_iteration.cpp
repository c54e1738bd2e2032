#include "HeapIteration_jni.h"
#include "jvmti_env.h"

namespace heapside {
namespace {

constexpr jlong kFound = -1;

jint JNICALL OnInstance(jlong class_tag, jlong /*size*/, jlong* tag, jint /*length*/, void* room) {
  if (class_tag == kFound) {
    return 0;
  }
  if (--*static_cast<jint*>(room) < 0) {
    return JVMTI_VISIT_ABORT;
  }
  // A Class object that has a tag keeps it, for the sake of its instances still to come.
  *tag = *tag == 0 ? kFound : *tag;
  return 0;
}

}  // namespace

jni::Local<jobjectArray> JNI_HeapIteration_Instances(JNIEnv* env, jni::Ref<jobjectArray> classes,
                                                     jint limit) {
  const TaggingEnv jvmti(env);
  jvmti.TagElements(env, classes, 1);
  // With a single class HotSpot can skip the others without a look-up in the tag map.
  const jni::Local<jclass> only(
      env, env->GetArrayLength(classes.get()) == 1
               ? static_cast<jclass>(env->GetObjectArrayElement(classes.get(), 0))
               : nullptr);
  jvmtiHeapCallbacks callbacks{};
  callbacks.heap_iteration_callback = OnInstance;
  Check(jvmti->IterateThroughHeap(JVMTI_HEAP_FILTER_CLASS_UNTAGGED, only.get(), &callbacks, &limit),
        "IterateThroughHeap");
  return jvmti.ObjectsWithTag(env, kFound);
}

}  // namespace heapside
