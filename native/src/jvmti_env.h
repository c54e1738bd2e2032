#ifndef HEAPSIDE_JVMTI_ENV_H_
#define HEAPSIDE_JVMTI_ENV_H_

#include <jvmti.h>

#include <vector>

#include "jni_bridge.h"

namespace heapside {

// Throws std::runtime_error, naming the call, unless it succeeded.
void Check(jvmtiError error, const char* call);

// An environment with no capabilities yet.
jvmtiEnv* NewEnvironment(JNIEnv* env);

// The environment for calls that need no capability but the cheap ones for stack traces. It is made
// at its first use, and lives until it is released.
jvmtiEnv* SharedJvmti(JNIEnv* env);

// No thread may be using the shared environment.
void ReleaseSharedJvmti();

// Memory that a JVMTI function allocated for its result.
template <typename T>
class JvmtiBuffer {
 public:
  explicit JvmtiBuffer(jvmtiEnv* jvmti) : jvmti_(jvmti) {}
  ~JvmtiBuffer() { jvmti_->Deallocate(reinterpret_cast<unsigned char*>(data_)); }
  JvmtiBuffer(const JvmtiBuffer&) = delete;
  JvmtiBuffer& operator=(const JvmtiBuffer&) = delete;

  T** out() { return &data_; }
  T* get() const { return data_; }
  T& operator[](jint index) const { return data_[index]; }

 private:
  jvmtiEnv* jvmti_;
  T* data_ = nullptr;
};

// An environment that can tag objects. Disposing of it drops every tag at once, so that later
// collections have none to process.
class TaggingEnv {
 public:
  explicit TaggingEnv(JNIEnv* env);
  ~TaggingEnv() { jvmti_->DisposeEnvironment(); }
  TaggingEnv(const TaggingEnv&) = delete;
  TaggingEnv& operator=(const TaggingEnv&) = delete;

  jvmtiEnv* get() const { return jvmti_; }
  jvmtiEnv* operator->() const { return jvmti_; }

  void Tag(jni::Ref<jobject> object, jlong tag) const;

  // Gives element i the tag first + i.
  void TagElements(JNIEnv* env, jni::Ref<jobjectArray> objects, jlong first) const;

  // The objects that carry the tag and are not collected yet.
  jni::Local<jobjectArray> ObjectsWithTag(JNIEnv* env, jlong tag) const;

  // An array of `length` in which each object with one of the tags, all unique, is at its tag.
  jni::Local<jobjectArray> ObjectsByTag(JNIEnv* env, const std::vector<jlong>& tags,
                                        jint length) const;

 private:
  jvmtiEnv* jvmti_;
};

// Moves the local references that a JVMTI function returned into a new array.
jni::Local<jobjectArray> MoveToArray(JNIEnv* env, const char* element_class, const jobject* objects,
                                     jint count);

}  // namespace heapside

#endif  // HEAPSIDE_JVMTI_ENV_H_
