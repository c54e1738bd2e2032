#include "jvmti_env.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace heapside {
namespace {

jvmtiEnv* NewEnvironment(JNIEnv* env) {
  JavaVM* vm = nullptr;
  void* jvmti = nullptr;
  if (env->GetJavaVM(&vm) != JNI_OK || vm->GetEnv(&jvmti, JVMTI_VERSION_11) != JNI_OK) {
    throw std::runtime_error("this JVM has no JVMTI");
  }
  return static_cast<jvmtiEnv*>(jvmti);
}

}  // namespace

void Check(jvmtiError error, const char* call) {
  if (error != JVMTI_ERROR_NONE) {
    throw std::runtime_error(std::string(call) + " failed with JVMTI error " +
                             std::to_string(error));
  }
}

jvmtiEnv* SharedJvmti(JNIEnv* env) {
  static jvmtiEnv* const shared = NewEnvironment(env);
  return shared;
}

TaggingEnv::TaggingEnv(JNIEnv* env) : jvmti_(NewEnvironment(env)) {
  jvmtiCapabilities capabilities{};
  capabilities.can_tag_objects = 1;
  const jvmtiError error = jvmti_->AddCapabilities(&capabilities);
  if (error != JVMTI_ERROR_NONE) {
    jvmti_->DisposeEnvironment();
  }
  Check(error, "AddCapabilities");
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

jni::Local<jobjectArray> MoveToArray(JNIEnv* env, const char* element_class, const jobject* objects,
                                     jint count) {
  // JVMTI has made the references already. This only tells -Xcheck:jni on JDK 17 that they are
  // meant; HotSpot refuses a capacity above MaxJNILocalCapacity.
  constexpr jint kMaxCapacity = 65536;
  env->EnsureLocalCapacity(std::min(count + 16, kMaxCapacity));
  const jni::Local<jclass> element(env, env->FindClass(element_class));
  jni::CheckException(env);
  jni::Local<jobjectArray> array(env, env->NewObjectArray(count, element.get(), nullptr));
  jni::CheckException(env);
  for (jint i = 0; i < count; i++) {
    const jni::Local<jobject> object(env, objects[i]);
    env->SetObjectArrayElement(array.get(), i, object.get());
  }
  return array;
}

}  // namespace heapside
