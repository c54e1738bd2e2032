#include "jvmti_env.h"

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <string>

namespace heapside {
namespace {

std::atomic<jvmtiEnv*> shared_jvmti{nullptr};

jvmtiEnv* NewEnvironmentWith(JNIEnv* env, const jvmtiCapabilities& capabilities) {
  jvmtiEnv* jvmti = NewEnvironment(env);
  const jvmtiError error = jvmti->AddCapabilities(&capabilities);
  if (error != JVMTI_ERROR_NONE) {
    jvmti->DisposeEnvironment();
  }
  Check(error, "AddCapabilities");
  return jvmti;
}

// JVMTI has made the references already. This only tells -Xcheck:jni on JDK 17 that they are meant;
// HotSpot refuses a capacity above MaxJNILocalCapacity.
void AllowLocals(JNIEnv* env, jint count) {
  constexpr jint kMaxCapacity = 65536;
  env->EnsureLocalCapacity(std::min(count + 16, kMaxCapacity));
}

jni::Local<jobjectArray> NewArray(JNIEnv* env, const char* element_class, jint length) {
  const jni::Local<jclass> element(env, env->FindClass(element_class));
  jni::CheckException(env);
  jni::Local<jobjectArray> array(env, env->NewObjectArray(length, element.get(), nullptr));
  jni::CheckException(env);
  return array;
}

}  // namespace

void Check(jvmtiError error, const char* call) {
  if (error != JVMTI_ERROR_NONE) {
    throw std::runtime_error(std::string(call) + " failed with JVMTI error " +
                             std::to_string(error));
  }
}

jvmtiEnv* NewEnvironment(JNIEnv* env) {
  JavaVM* vm = nullptr;
  void* jvmti = nullptr;
  if (env->GetJavaVM(&vm) != JNI_OK || vm->GetEnv(&jvmti, JVMTI_VERSION_11) != JNI_OK) {
    throw std::runtime_error("this JVM has no JVMTI");
  }
  return static_cast<jvmtiEnv*>(jvmti);
}

jvmtiEnv* SharedJvmti(JNIEnv* env) {
  jvmtiEnv* existing = shared_jvmti.load();
  if (existing != nullptr) {
    return existing;
  }
  // HotSpot grants these at any time, and they cost the application nothing.
  jvmtiCapabilities capabilities{};
  capabilities.can_get_line_numbers = 1;
  capabilities.can_get_source_file_name = 1;
  capabilities.can_get_thread_cpu_time = 1;
  jvmtiEnv* made = NewEnvironmentWith(env, capabilities);
  if (shared_jvmti.compare_exchange_strong(existing, made)) {
    return made;
  }
  made->DisposeEnvironment();
  return existing;
}

void ReleaseSharedJvmti() {
  if (jvmtiEnv* jvmti = shared_jvmti.exchange(nullptr)) {
    jvmti->DisposeEnvironment();
  }
}

TaggingEnv::TaggingEnv(JNIEnv* env) {
  jvmtiCapabilities capabilities{};
  capabilities.can_tag_objects = 1;
  jvmti_ = NewEnvironmentWith(env, capabilities);
}

void TaggingEnv::Tag(jni::Ref<jobject> object, jlong tag) const {
  Check(jvmti_->SetTag(object.get(), tag), "SetTag");
}

void TaggingEnv::TagElements(JNIEnv* env, jni::Ref<jobjectArray> objects, jlong first) const {
  const jsize count = env->GetArrayLength(objects.get());
  for (jsize i = 0; i < count; i++) {
    const jni::Local<jobject> element(env, env->GetObjectArrayElement(objects.get(), i));
    if (element) {
      Tag(element, first + i);
    }
  }
}

jni::Local<jobjectArray> TaggingEnv::ObjectsWithTag(JNIEnv* env, jlong tag) const {
  jint count = 0;
  JvmtiBuffer<jobject> objects(jvmti_);
  Check(jvmti_->GetObjectsWithTags(1, &tag, &count, objects.out(), nullptr), "GetObjectsWithTags");
  return MoveToArray(env, "java/lang/Object", objects.get(), count);
}

jni::Local<jobjectArray> TaggingEnv::ObjectsByTag(JNIEnv* env, const std::vector<jlong>& tags,
                                                  jint length) const {
  jni::Local<jobjectArray> array = NewArray(env, "java/lang/Object", length);
  // HotSpot compares every tagged object with every tag asked for, and holds up safepoints
  // meanwhile.
  constexpr size_t kComparisonsPerCall = 4'000'000;
  const size_t batch = std::max<size_t>(1, kComparisonsPerCall / length);
  for (size_t first = 0; first < tags.size(); first += batch) {
    jint count = 0;
    JvmtiBuffer<jobject> objects(jvmti_);
    JvmtiBuffer<jlong> found(jvmti_);
    Check(jvmti_->GetObjectsWithTags(static_cast<jint>(std::min(batch, tags.size() - first)),
                                     &tags[first], &count, objects.out(), found.out()),
          "GetObjectsWithTags");
    AllowLocals(env, count);
    for (jint i = 0; i < count; i++) {
      const jni::Local<jobject> object(env, objects[i]);
      env->SetObjectArrayElement(array.get(), static_cast<jsize>(found[i]), object.get());
      jni::CheckException(env);
    }
  }
  return array;
}

jni::Local<jobjectArray> MoveToArray(JNIEnv* env, const char* element_class, const jobject* objects,
                                     jint count) {
  AllowLocals(env, count);
  jni::Local<jobjectArray> array = NewArray(env, element_class, count);
  for (jint i = 0; i < count; i++) {
    const jni::Local<jobject> object(env, objects[i]);
    env->SetObjectArrayElement(array.get(), i, object.get());
  }
  return array;
}

}  // namespace heapside
