#ifndef HEAPSIDE_HEAP_ITERATION_H_
#define HEAPSIDE_HEAP_ITERATION_H_

#include <vector>

#include "jni_bridge.h"

namespace heapside {

// What a pass over the heap has found. HeapIteration.java documents the methods.
class HeapIteration {
 public:
  jlong Run(JNIEnv* env, jni::Ref<jobjectArray> classes, jint limit);
  jint Size(JNIEnv* /*env*/) const { return static_cast<jint>(found_.size()); }
  jni::Local<jobject> Get(JNIEnv* env, jint index) const {
    return {env, env->NewLocalRef(found_.at(index))};
  }
  void Destroy(JNIEnv* env);

  const std::vector<jweak>& found() const { return found_; }

 private:
  std::vector<jweak> found_;
};

}  // namespace heapside

#endif  // HEAPSIDE_HEAP_ITERATION_H_
